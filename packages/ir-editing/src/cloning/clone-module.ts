/** Copies a whole module. */
import { Module } from '@gpuir/ir-core';
import type { MapperHooks } from '../mapping/mapper-hooks.js';
import { Mapper } from '../mapping/mapper.js';

/**
 * Copies all of `source` into `target`, in its order: structs, comdats, globals, named metadata, `module asm` and the
 * source file's name. The target keeps its own dialect, triple and data layout. Returns the mapper that did it.
 */
export function copyModule(source: Module, target: Module, hooks: MapperHooks = {}): Mapper {
  const mapper = new Mapper(target, hooks);
  // Reading a body may declare intrinsics, and in bitcode settles which structs there are.
  for (const fn of source.definitions()) void fn.entry;
  if (target.sourceFileName === undefined) target.setSourceFileName(source.sourceFileName);
  target.setAssembly([...target.assembly, ...source.assembly]);
  for (const { name, selection } of source.comdats()) if (!target.getComdat(name)) target.setComdat(name, selection);
  mapper.structs(source.types.structs());
  for (const global of [...source.variables(), ...source.aliases(), ...source.functions()]) mapper.constant(global);
  mapper.finish();
  for (const name of source.namedMetadataNames()) {
    const nodes = source.getNamedMetadata(name).flatMap((node) => mapper.node(node) ?? []);
    target.setNamedMetadata(name, [...target.getNamedMetadata(name), ...nodes]);
  }
  return mapper;
}

/** An independent copy of the module, in the same dialect. `mapper.value` finds the copy of anything in it. */
export function cloneModule(source: Module, hooks: MapperHooks = {}): { module: Module; mapper: Mapper } {
  const { name, dialect, triple } = source;
  const module = new Module({ name, dialect, triple, dataLayout: source.dataLayout.text });
  return { module, mapper: copyModule(source, module, hooks) };
}
