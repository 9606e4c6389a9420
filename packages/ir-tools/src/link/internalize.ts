/** Hides what was just taken from a library, so that it can be erased once it is inlined. */
import type { GlobalValue } from '@gpuir/ir-core';
import { globalIn, type Resolution, type ResolvedInput } from './resolution.js';
import { isSettled, type LinkedSymbol } from './symbols.js';

export function internalize(resolution: Resolution, { module, taken }: ResolvedInput): void {
  const listed = resolution.visible.get('llvm.used')?.elements?.flatMap((element) => globalIn(element) ?? []);
  const used = new Set(listed?.map((global) => resolution.symbolOf(global)));
  const canHide = (symbol: LinkedSymbol): boolean => {
    const { global } = symbol;
    if (global.module !== module || !isSettled(symbol) || global.dllStorage === 'dllexport') return false;
    return !used.has(symbol) && !isReachedFromOutside(global);
  };
  const hiddenComdats = new Set<string>();
  for (const { name } of module.comdats()) {
    const members = resolution.comdats.get(name)?.members ?? [];
    if (members.length > 0 && members.every((each) => each.global.hasLocalLinkage || canHide(each)))
      hiddenComdats.add(name);
  }
  for (const global of taken) {
    const symbol = resolution.bound.get(global)!;
    const { comdat } = global;
    if (!canHide(symbol) || (comdat && !hiddenComdats.has(comdat.name))) continue;
    if (comdat) {
      // The comdat still keeps its members together, but another module's must not take its place.
      const selection = module.dialect.newest >= 13 ? 'nodeduplicate' : 'noduplicates';
      const isAlone = resolution.comdats.get(comdat.name)!.members.length === 1;
      symbol.changes = { ...symbol.changes, comdat: isAlone ? undefined : { name: comdat.name, selection } };
    }
    if (global.hasLocalLinkage) continue;
    symbol.changes = { ...symbol.changes, linkage: 'internal', visibility: undefined, preemption: undefined };
    resolution.visible.delete(global.name);
  }
  for (const name of hiddenComdats) resolution.comdats.delete(name);
}

function isReachedFromOutside(global: GlobalValue): boolean {
  if (global.linkage === 'appending' || global.name.startsWith('llvm.')) return true;
  return global.kind === 'variable' && global.externallyInitialized;
}
