/** The compiled shaders of `shaders/`. Each is what DXC makes of the `.hlsl` file of its name, with the options in its first line. */
import { readdirSync, readFileSync } from 'node:fs';
import { containerParts } from '@gpuir/ir-bitcode';
import transforms from '@gpuir/ir-transforms';
import { createRegistry, readModule, runPasses, writeModule } from '@gpuir/toolkit';
import dxil, { shaderOf } from '../src/index.js';

const folder = new URL('shaders/', import.meta.url);

export const registry = createRegistry([dxil, transforms]);
export const names = readdirSync(folder).flatMap((file) => /(.*)\.dxil$/.exec(file)?.[1] ?? []);
export const bytesOf = (name) => new Uint8Array(readFileSync(new URL(`${name}.dxil`, folder)));
export const open = (source) => shaderOf(readModule(typeof source === 'string' ? bytesOf(source) : source))!;
export const write = (module) => writeModule(module, { format: 'container', registry });
export const partsOf = (bytes) =>
  Object.fromEntries(containerParts(bytes).map(({ name, data }) => [name, Buffer.from(data)]));

/** The container after the passes. */
export function after(source, passes) {
  const { module } = open(source);
  runPasses(module, passes, registry);
  return write(module);
}

/** Counts as an edit, and changes nothing. */
export function touched(module) {
  module.setTriple(module.triple);
  return module;
}
