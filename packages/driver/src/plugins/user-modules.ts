/**
 * Imports a user's plugin or configuration: a package, or a JavaScript or TypeScript file. It is handed our own copy
 * of each gpuir package, so a lone file works in a folder where nothing is installed.
 */
import { createJiti } from 'jiti';
import { fs, path } from '../node-modules.js';
import type { Distribution } from './distribution.js';

const LIBRARIES = {
  '@gpuir/ir-core': () => import('@gpuir/ir-core'),
  '@gpuir/pass-registry': () => import('@gpuir/pass-registry'),
  '@gpuir/ir-analysis': () => import('@gpuir/ir-analysis'),
  '@gpuir/toolkit': () => import('@gpuir/toolkit'),
};

/** The default export of what `specifier` names, seen from `folder`. A path needs no leading `./`. */
export async function importDefault(specifier: string, folder: string, distribution: Distribution): Promise<unknown> {
  const loaders = Object.entries({ ...LIBRARIES, ...distribution.libraries, ...distribution.plugins });
  const virtualModules = Object.fromEntries(
    await Promise.all(loaders.map(async ([name, load]) => [name, await load()])),
  );
  // No cache on disk: it would be shared with other users through the temporary folder.
  const jiti = createJiti(path.join(folder, 'gpuir.config.js'), { virtualModules, fsCache: false });
  const file = path.resolve(folder, specifier);
  const isFile = fs.existsSync(file) && fs.statSync(file).isFile();
  const resolved = isFile ? file : jiti.esmResolve(specifier, { try: true });
  if (resolved === undefined && !Object.hasOwn(virtualModules, specifier)) {
    throw new Error(`there is no such file or package in ${folder}`);
  }
  return jiti.import(Object.hasOwn(virtualModules, specifier) ? specifier : resolved!, { default: true });
}
