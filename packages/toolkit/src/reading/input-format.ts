/** Remembers the format that each module was read from, so that it can be written in the same one. */
import type { Module } from '@gpuir/ir-core';
import type { Format } from './formats.js';

/** How a module is stored: as text, as bare bitcode, or as a DirectX container with the bitcode in it. */
export type ModuleFormat = 'text' | 'bitcode' | 'container';

const formats = new WeakMap<Module, ModuleFormat>();

/** Returns the module. */
export function withInputFormat(module: Module, format: Format): Module {
  if (format === 'bitcode' || format === 'container') formats.set(module, format);
  return module;
}

/** The format that `readModule` read the module from; `text` for a module that was built. */
export function inputFormatOf(module: Module): ModuleFormat {
  return formats.get(module) ?? 'text';
}
