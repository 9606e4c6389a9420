/** Checks the types of one package, for Nx. The sources that it imports are read, but left to their own check. */
import { createRequire } from 'node:module';
import { join, resolve, sep } from 'node:path';
import { root } from '../workspace.mjs';

// Importing TypeScript as an ES module makes Node scan its 9 MB for export names first.
const ts = createRequire(import.meta.url)('typescript');

function fail(diagnostics) {
  const host = { getCanonicalFileName: (path) => path, getCurrentDirectory: () => root, getNewLine: () => '\n' };
  console.error(ts.formatDiagnostics(diagnostics, host));
  process.exit(1);
}

const config = ts.getParsedCommandLineOfConfigFile(
  join(root, 'tsconfig.build.json'),
  { noEmit: true },
  { ...ts.sys, onUnRecoverableConfigFileDiagnostic: (diagnostic) => fail([diagnostic]) },
);
const folder = join(root, 'packages', process.argv[2]) + sep;
const files = config.fileNames.filter((path) => resolve(path).startsWith(folder));
if (files.length === 0) throw new Error(`${folder} has no sources`);

const program = ts.createProgram(files, config.options);
const diagnostics = [
  ...config.errors,
  ...program.getOptionsDiagnostics(),
  ...files
    .map((path) => program.getSourceFile(path))
    .flatMap((source) => [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)]),
];
if (diagnostics.length > 0) fail(diagnostics);
