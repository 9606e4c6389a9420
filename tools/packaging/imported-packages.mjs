/** Which other packages a built package needs. */
import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, join } from 'node:path';
import ts from 'typescript';

/** The package of a specifier: `@gpuir/ir-core` for `@gpuir/ir-core/internal`. */
export const packageOf = (specifier) => /^(@[^/]+\/)?[^/]+/.exec(specifier)[0];

/** Every specifier of another package in the bundles and declarations under `directory/dist`. */
export function importedSpecifiers(directory) {
  const dist = join(directory, 'dist');
  const specifiers = readdirSync(dist, { recursive: true })
    .filter((file) => /\.(js|d\.ts)$/.test(file))
    .flatMap((file) => ts.preProcessFile(readFileSync(join(dist, file), 'utf8'), true, true).importedFiles)
    .map(({ fileName }) => fileName)
    .filter((specifier) => !specifier.startsWith('.') && !isBuiltin(specifier));
  return [...new Set(specifiers)].sort();
}

/** The specifiers of other packages that importing the built file loads at once, through its chunks too. */
export function loadedSpecifiers(file, seen = new Set([file])) {
  const { statements } = ts.createSourceFile(file, readFileSync(file, 'utf8'), ts.ScriptTarget.Latest);
  return statements
    .flatMap((statement) => statement.moduleSpecifier?.text ?? [])
    .flatMap((specifier) => {
      if (!specifier.startsWith('.')) return specifier;
      const chunk = join(dirname(file), specifier);
      return seen.has(chunk) ? [] : loadedSpecifiers(chunk, seen.add(chunk));
    });
}
