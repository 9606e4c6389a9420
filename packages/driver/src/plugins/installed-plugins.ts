/** The distribution of the driver on its own: those of our packages that are installed beside it, or in this project. */
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { codeOf } from '../files/descriptors.js';
import type { Distribution } from './distribution.js';
import { OFFICIAL_PLUGINS } from './official-plugins.js';
import { belongsToAnother } from './ownership.js';

export const url = import.meta.url;

export const plugins: Distribution['plugins'] = installed(Object.keys(OFFICIAL_PLUGINS));

export const optional = installed(['@gpuir/ir-conversion', '@gpuir/ir-launch', '@gpuir/ir-tools']);

function installed(names: readonly string[]): Distribution['plugins'] {
  return Object.fromEntries(
    names.flatMap((name) => {
      const file = locate(name);
      return file === undefined ? [] : [[name, () => import(pathToFileURL(file).href)]];
    }),
  );
}

/** The search from the working directory may pass through a shared folder, so another user's package is passed over. */
function locate(name: string): string | undefined {
  const beside = resolveFrom(import.meta.dirname, name);
  if (beside !== undefined) return beside;
  const local = resolveFrom(process.cwd(), name);
  return local === undefined || belongsToAnother(local) ? undefined : local;
}

function resolveFrom(folder: string, name: string): string | undefined {
  try {
    return createRequire(url).resolve(name, { paths: [folder] });
  } catch (error) {
    if (codeOf(error) === 'MODULE_NOT_FOUND') return undefined;
    throw error;
  }
}
