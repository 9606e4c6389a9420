/**
 * Imports a user's plugin or configuration: a package, or a JavaScript or TypeScript file. It is handed our own copy
 * of each gpuir package, so a lone file works in a folder where nothing is installed.
 */
import { fileURLToPath, pathToFileURL } from 'node:url';
import { createJiti, type Jiti } from 'jiti';
import { fs, path } from '../node-modules.js';
import type { Distribution } from './distribution.js';

const CORE = '@gpuir/ir-core';
/** The optional packages that have extension points. */
const EXTENSIBLE = ['@gpuir/ir-conversion', '@gpuir/ir-tools'];

const LIBRARIES = {
  [CORE]: () => import('@gpuir/ir-core'),
  '@gpuir/pass-registry': () => import('@gpuir/pass-registry'),
  '@gpuir/ir-analysis': () => import('@gpuir/ir-analysis'),
  '@gpuir/ir-editing': () => import('@gpuir/ir-editing'),
  '@gpuir/ir-uniformity': () => import('@gpuir/ir-uniformity'),
  '@gpuir/toolkit': () => import('@gpuir/toolkit'),
};

/** The default export of what `specifier` names, seen from `folder`. A path needs no leading `./`. */
export async function importDefault(specifier: string, folder: string, distribution: Distribution): Promise<unknown> {
  const optional = Object.entries(distribution.optional ?? {}).filter(([name]) => EXTENSIBLE.includes(name));
  const loaders = Object.entries({
    ...LIBRARIES,
    ...Object.fromEntries(optional),
    ...distribution.libraries,
    ...distribution.plugins,
  });
  const virtualModules = Object.fromEntries(
    await Promise.all(loaders.map(async ([name, load]) => [name, await load()])),
  );
  // No cache on disk: it would be shared with other users through the temporary folder.
  const jiti = createJiti(path.join(folder, 'gpuir.config.js'), { virtualModules, fsCache: false });
  if (Object.hasOwn(virtualModules, specifier)) return jiti.import(specifier, { default: true });
  const file = locate(specifier, folder, jiti);
  // An asynchronous import leaves JavaScript to Node, which is faster, but would link it to any other copy of our
  // packages that is installed beside it. A synchronous one is linked by jiti throughout.
  const nearestCore = jiti.esmResolve(CORE, { parentURL: pathToFileURL(file), try: true });
  const async = nearestCore === undefined || nearestCore === import.meta.resolve(CORE);
  const exported = await jiti.evalModule(fs.readFileSync(file, 'utf8'), { filename: file, async });
  return (exported as { default?: unknown } | undefined)?.default ?? exported;
}

function locate(specifier: string, folder: string, jiti: Jiti): string {
  const file = path.resolve(folder, specifier);
  if (fs.existsSync(file) && fs.statSync(file).isFile()) return file;
  // A package's folder, as its author would name it, is what the package's name means from inside it.
  const manifest = path.join(file, 'package.json');
  const { name } = fs.existsSync(manifest) ? (JSON.parse(fs.readFileSync(manifest, 'utf8')) as { name?: string }) : {};
  const ownExport = name && jiti.esmResolve(name, { parentURL: pathToFileURL(manifest), try: true });
  const url = ownExport || jiti.esmResolve(specifier, { try: true });
  if (url === undefined) throw new Error(`there is no such file or package in ${folder}`);
  return fileURLToPath(url);
}
