/** Which other packages a built package needs. */
import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import ts from 'typescript';

/** The package of a specifier: `@gpuir/ir-core` for `@gpuir/ir-core/internal`. */
export const packageOf = (specifier) => /^(@[^/]+\/)?[^/]+/.exec(specifier)[0];

/** Every specifier of another package in the bundles and declarations under `directory/dist`. */
export function importedSpecifiers(directory) {
  const dist = join(directory, 'dist');
  const specifiers = readdirSync(dist, { recursive: true })
    .filter((file) => /\.(js|d\.ts)$/.test(file))
    .flatMap((file) => ts.preProcessFile(readFileSync(join(dist, file), 'utf8')).importedFiles)
    .map(({ fileName }) => fileName)
    .filter((specifier) => !specifier.startsWith('.') && !isBuiltin(specifier));
  return [...new Set(specifiers)].sort();
}
