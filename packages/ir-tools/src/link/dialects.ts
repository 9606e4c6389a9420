/** Settles the dialect of a linked module. It is the first input's, narrowed where that is a range of releases. */
import { type Dialect, dialectOfRelease, type Module, type Release } from '@gpuir/ir-core';

/** The dialect that holds what is linked so far and the module too, if there is one. */
export function sharedDialect(held: Dialect, holdsDebugInfo: boolean, module: Module): Dialect | undefined {
  const next = module.dialect;
  const oldest = Math.max(held.oldest, next.oldest) as Release;
  const newest = Math.min(held.newest, next.newest) as Release;
  if (held.family !== next.family || oldest > newest || held.opaquePointers !== next.opaquePointers) return undefined;
  const isDescribed = hasDebugInfo(module);
  if (holdsDebugInfo && isDescribed && held.debugRecords !== next.debugRecords) return undefined;
  const debugRecords = isDescribed ? next.debugRecords : held.debugRecords;
  return { ...held, oldest, newest, debugRecords, poison: held.poison || next.poison };
}

/** Of the releases that `held` allows, the one that is nearest to the module's, so that converting loses least. */
export function nearestDialect(held: Dialect, { dialect }: Module): Dialect {
  if (held.oldest === held.newest) return held;
  const release = Math.min(Math.max(dialect.oldest, held.oldest), held.newest) as Release;
  const { opaquePointers, debugRecords } = held;
  return { ...dialectOfRelease(release, held.family), opaquePointers, debugRecords };
}

export function hasDebugInfo(module: Module): boolean {
  return module.getNamedMetadata('llvm.dbg.cu').length > 0;
}
