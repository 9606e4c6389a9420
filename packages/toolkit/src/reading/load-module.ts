/** `readModule` for a short-lived process: the bitcode reader is loaded only when the input needs it. */
import type { Module } from '@gpuir/ir-core';
import { formatOf } from './formats.js';
import { type ReadOptions, readText } from './read-text.js';

/** Reads text, bitcode or a DXIL container. */
export async function loadModule(bytes: Uint8Array, options: ReadOptions): Promise<Module> {
  const format = formatOf(bytes, options.name);
  if (format !== 'bitcode') return readText(bytes, format, options);
  const { readBitcode } = await import('@gpuir/ir-bitcode');
  return readBitcode(bytes, options);
}
