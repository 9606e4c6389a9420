/** Reads a module in any format. */
import { readBitcode } from '@gpuir/ir-bitcode';
import type { Module } from '@gpuir/ir-core';
import { parseModule } from '@gpuir/ir-parser';
import { formatOf, requireReadableSize } from './formats.js';
import { withInputFormat } from './input-format.js';
import { readContainer } from './read-container.js';
import { type ReadOptions, readText } from './read-text.js';

/**
 * Reads text, bitcode or a DXIL container, told apart by content. It does not verify. It throws an `IrError` for
 * what it cannot read, and so may the first use of a function, whose body is read only then.
 */
export function readModule(input: string | Uint8Array, options: ReadOptions = {}): Module {
  requireReadableSize(input.length, options.name);
  if (typeof input === 'string') return parseModule(input, options);
  const format = formatOf(input, options.name);
  if (format !== 'bitcode' && format !== 'container') return readText(input, format, options);
  return withInputFormat((format === 'bitcode' ? readBitcode : readContainer)(input, options), format);
}
