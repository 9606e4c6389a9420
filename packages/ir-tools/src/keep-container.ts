/** Lets a module that was made from a shader be written with that shader's other parts, such as its root signature. */
import { attachContainer, containerOf } from '@gpuir/ir-analysis';
import type { Module } from '@gpuir/ir-core';

export function keepContainer(original: Module, made: Module): void {
  const container = containerOf(original);
  // No module has this count, so the bytes are never taken to be those of `made`.
  if (container !== undefined) attachContainer(made, { ...container, editCount: -1 });
}
