/**
 * Large text is read and printed by shorter ways. A long comment at its end makes a small file take them, and it must
 * then give the same bytes, or the same errors, as without.
 */
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createRegistry, IrError, parsePipeline, plugins, readModule, streamPipeline } from 'gpuir';
import { root } from '../workspace.mjs';
import { clangBuilds, csmithModule, isWhole, sampled } from './harness.mjs';

const LARGE_TEXT = 1 << 19;
const COMMENT = Buffer.from(`\n;${' '.repeat(LARGE_TEXT)}\n`);
const CSMITH_PROGRAMS = isWhole ? 10 : 2;

const registry = createRegistry(plugins);
const pipelines = ['verify', 'mem2reg,instsimplify,simplifycfg,dce', 'globaldce'];

function outcomeOf(bytes, pipeline) {
  try {
    const module = readModule(bytes);
    const text = Buffer.concat(streamPipeline(module, parsePipeline(pipeline, registry))).toString('latin1');
    return { text, warnings: module.warnings };
  } catch (error) {
    if (!(error instanceof IrError)) throw error;
    // The end of a file that is cut short moves with the comment.
    return error.diagnostics.map((each) => (each.message.includes('cut short') ? each.message : each));
  }
}

function requireSameOutcome(path) {
  const bytes = readFileSync(path);
  const padded = Buffer.concat([bytes, COMMENT]);
  for (const pipeline of pipelines) assert.deepEqual(outcomeOf(padded, pipeline), outcomeOf(bytes, pipeline));
}

/** The packages' own, and those of the acceptance check where it is present. */
function textFiles() {
  const packages = join(root, 'packages');
  const folders = [...readdirSync(packages).map((name) => join(packages, name, 'test')), join(root, '../shared')];
  return folders
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
    .filter((path) => path.endsWith('.ll'));
}

export default function declare(test) {
  for (const path of sampled(textFiles(), 3)) test(path, () => requireSameOutcome(path));
  for (const build of sampled(clangBuilds, 3)) test(build.name, async () => requireSameOutcome(await build.text()));
  for (let seed = 1; seed <= CSMITH_PROGRAMS; seed++) {
    test(`csmith ${seed}`, async () => requireSameOutcome(await csmithModule(seed, 22, [seed % 2 ? '-O1' : '-g'])));
  }
}
