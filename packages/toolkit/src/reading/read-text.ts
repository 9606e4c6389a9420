/** Reads IR text in any of its encodings. It is apart from `readModule` so that it loads without the bitcode reader. */
import { IrError, type Module } from '@gpuir/ir-core';
import { parseModule } from '@gpuir/ir-parser';
import type { Format } from './formats.js';

/** How to read a module. */
export interface ReadOptions {
  /** Names the input in messages: usually its path. */
  readonly name?: string;
  /** The dialect that the input is in, such as `llvm14` or `dxil`. By default the input itself tells. */
  readonly from?: string;
  /** Reads typed pointers as opaque ones, so that the module prints `ptr`. */
  readonly opaquePointers?: boolean;
  /** Reads a container even if it has changed since it was signed. */
  readonly ignoreDigest?: boolean;
}

/** Parses text whose encoding is known. */
export function readText(
  bytes: Uint8Array,
  encoding: Exclude<Format, 'bitcode' | 'container'>,
  options: ReadOptions,
): Module {
  if (encoding === 'utf-8') return parseModule(bytes, options);
  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (error) {
    const message = `cannot read this as UTF-16 text; it may be cut short (${(error as Error).message})`;
    throw new IrError([{ severity: 'error', file: options.name, message }]);
  }
  return parseModule(text, options);
}
