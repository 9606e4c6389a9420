/** Launches the shaders of `launch/`. Each is what DXC makes of the `.hlsl` file of its name, for the profile in its first line. */
import { readFileSync } from 'node:fs';
import { launchKernel } from '@gpuir/ir-launch';
import { createRegistry, readModule } from '@gpuir/toolkit';
import dxil from '../src/index.js';
import { launchTarget } from '../src/launch.js';

const options = { registry: createRegistry([dxil]), targets: [launchTarget] };

export const compiled = (name) =>
  readModule(new Uint8Array(readFileSync(new URL(`launch/${name}.dxil`, import.meta.url))));

/** Gives each buffer as a list, and each finding as `rule: message`. */
export function launch(module, description) {
  const { buffers, findings } = launchKernel(
    typeof module === 'string' ? compiled(module) : module,
    description,
    options,
  );
  const lists = Object.entries(buffers).map(([name, values]) => [name, [...values]]);
  return { ...Object.fromEntries(lists), findings: findings.map(({ rule, message }) => `${rule}: ${message}`) };
}

export const inFours = (values) => Array.from({ length: values.length / 4 }, (_, i) => values.slice(4 * i, 4 * i + 4));
