/** Finds the test files of a folder, and runs each as its directives say. */
import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Plugin, Registry } from '@gpuir/pass-registry';
import { checkAnalysis } from './analysis-check.js';
import { requireExpectedOutput } from './expected-output.js';
import { checkLint } from './lint-check.js';
import { checkPasses } from './pass-check.js';
import { readTestFile } from './test-file.js';

/** What the tests of one folder share. */
export interface FileTestOptions {
  /** Every plugin whose passes, analyses, rules or extensions the tests need. */
  readonly plugins: readonly Plugin[];
  /** Write each `.expected` file rather than compare with it. By default, whether `GPUIR_UPDATE` is `1`. */
  readonly update?: boolean;
}

/** One `.ll` file, ready to hand to a test framework. */
export interface FileTest {
  /** Its path within the folder, with forward slashes. */
  readonly name: string;
  /** Throws if the test fails. */
  readonly run: () => void;
}

/**
 * A test for each `.ll` file in the folder or below it. Throws if there is none.
 *
 *     for (const { name, run } of fileTests(new URL('./cases', import.meta.url), { plugins })) test(name, run);
 */
export function fileTests(folder: string | URL, options: FileTestOptions): FileTest[] {
  if (!Array.isArray(options?.plugins)) {
    throw new Error('say which plugins to test, as in fileTests(folder, { plugins: [plugin] })');
  }
  const root = typeof folder === 'string' ? folder : fileURLToPath(folder);
  const files = readdirSync(root, { recursive: true, encoding: 'utf8' }).sort();
  const inputs = files.filter((file) => file.endsWith('.ll'));
  if (inputs.length === 0) throw new Error(`there is no .ll file in ${root}`);
  const expected = new Set(inputs.map(expectedFileOf));
  const orphan = files.find((file) => file.endsWith('.expected') && !expected.has(file));
  if (orphan) throw new Error(`${join(root, orphan)} has no .ll file beside it`);
  return inputs.map((file) => {
    const name = file.replaceAll(sep, '/');
    return { name, run: () => runFile(join(root, file), name, options) };
  });
}

function expectedFileOf(path: string): string {
  return path.replace(/\.ll$/, '.expected');
}

function runFile(
  path: string,
  name: string,
  { plugins, update = process.env.GPUIR_UPDATE === '1' }: FileTestOptions,
): void {
  const file = readTestFile(name, readFileSync(path));
  const registry = new Registry(plugins);
  if (file.analysis !== undefined) checkAnalysis(file, file.analysis, registry);
  const sections = [
    ...(file.rules === undefined ? [] : [checkLint(file, file.rules, registry)]),
    ...file.pipelines.flatMap((pipeline) => checkPasses(file, pipeline, registry) ?? []),
  ];
  requireExpectedOutput(expectedFileOf(path), sections.filter(Boolean).join('\n'), update);
}
