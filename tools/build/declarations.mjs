/**
 * A worker thread that writes `dist/types` for the package folders in its `workerData`.
 * One compiler program serves them all, so the standard library and the core are read once.
 */
import { mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative, sep } from 'node:path';
import { workerData as folders } from 'node:worker_threads';
import { root } from '../workspace.mjs';

// Importing TypeScript as an ES module makes Node scan its 9 MB for export names first.
const ts = createRequire(import.meta.url)('typescript');

const packages = join(root, 'packages');
const config = ts.getParsedCommandLineOfConfigFile(
  join(root, 'tsconfig.build.json'),
  { declaration: true, emitDeclarationOnly: true, noCheck: true },
  { ...ts.sys, onUnRecoverableConfigFileDiagnostic: (diagnostic) => fail([diagnostic]) },
);
const entries = config.fileNames.filter((path) => {
  const [folder, , name] = relative(packages, path).split(sep);
  return folders.includes(folder) && ['index.ts', 'internal.ts', 'launch.ts'].includes(name);
});
const program = ts.createProgram(entries, config.options);

const diagnostics = program.getSourceFiles().flatMap((source) => {
  const [folder, sourceFolder, ...rest] = relative(packages, source.fileName).split(sep);
  if (!folders.includes(folder) || sourceFolder !== 'src') return [];
  const output = join(packages, folder, 'dist/types', ...rest).replace(/\.ts$/, '.d.ts');
  mkdirSync(dirname(output), { recursive: true });
  return program.emit(source, (_path, text) => writeFileSync(output, text)).diagnostics;
});
if (diagnostics.length > 0) fail(diagnostics);

function fail(errors) {
  const host = { getCanonicalFileName: (path) => path, getCurrentDirectory: () => root, getNewLine: () => '\n' };
  throw new Error(ts.formatDiagnostics(errors, host));
}
