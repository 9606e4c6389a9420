/** Reads a module in any format. */
import { readBitcode } from '@gpuir/ir-bitcode';
import type { Module } from '@gpuir/ir-core';
import { parseModule } from '@gpuir/ir-parser';
import { formatOf, requireReadableSize } from './formats.js';
import { type ReadOptions, readText } from './read-text.js';

/**
 * Reads text, bitcode or a DXIL container, told apart by content. It does not verify. It throws an `IrError` for
 * what it cannot read, and so may the first use of a function, whose body is read only then.
 */
export function readModule(input: string | Uint8Array, options: ReadOptions = {}): Module {
  requireReadableSize(input.length, options.name);
  if (typeof input === 'string') return parseModule(input, options);
  const format = formatOf(input, options.name);
  return format === 'bitcode' ? readBitcode(input, options) : readText(input, format, options);
}
