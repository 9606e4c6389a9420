/** `readModule` for a short-lived process: the bitcode reader is loaded only when the input needs it. */
import type { Module } from '@gpuir/ir-core';
import { formatOf } from './formats.js';
import { withInputFormat } from './input-format.js';
import { type ReadOptions, readText } from './read-text.js';

/** Reads text, bitcode or a DXIL container. */
export async function loadModule(bytes: Uint8Array, options: ReadOptions): Promise<Module> {
  const format = formatOf(bytes, options.name);
  if (format !== 'bitcode' && format !== 'container') return readText(bytes, format, options);
  const read =
    format === 'bitcode'
      ? (await import('@gpuir/ir-bitcode')).readBitcode
      : (await import('./read-container.js')).readContainer;
  return withInputFormat(read(bytes, options), format);
}
