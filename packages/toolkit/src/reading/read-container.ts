/** Reads a DirectX container, and keeps its parts with the module, for a target to write them again. */
import { attachContainer } from '@gpuir/ir-analysis';
import { containerParts, readBitcode } from '@gpuir/ir-bitcode';
import type { Module } from '@gpuir/ir-core';
import type { ReadOptions } from './read-text.js';

export function readContainer(input: Uint8Array, options: ReadOptions): Module {
  const module = readBitcode(input, options);
  // The caller may reuse its buffer.
  const bytes = new Uint8Array(input);
  attachContainer(module, {
    bytes,
    parts: containerParts(bytes),
    editCount: module.editCount,
    readBitcode: (bitcode) => readBitcode(bitcode, { name: options.name }),
  });
  return module;
}
