/** Where the repository is, and which packages it holds. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

/** The built `gpuir` command. `GPUIR_BIN` names another build to test or measure. */
export const gpuirBin = process.env.GPUIR_BIN ?? join(root, 'packages/gpuir/dist/bin.cjs');

export function readManifest(directory) {
  return JSON.parse(readFileSync(join(directory, 'package.json'), 'utf8'));
}

/** Every package that is not private and has an entry point, as `{ folder, directory, manifest }`. */
export function publishedPackages(workspace = root) {
  return readdirSync(join(workspace, 'packages'))
    .map((folder) => ({ folder, directory: join(workspace, 'packages', folder) }))
    .filter(({ directory }) => existsSync(join(directory, 'src/index.ts')))
    .map((found) => ({ ...found, manifest: readManifest(found.directory) }))
    .filter(({ manifest }) => !manifest.private);
}
