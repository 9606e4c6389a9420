/**
 * Links each load of a plain slot to just the stores that it may read, field by field. Unoptimised code needs this
 * when it counts with one variable first through a loop that varies and then through one that does not.
 */
import type { CycleForest } from '@gpuir/ir-analysis';
import { type BasicBlock, type Instruction, isSized } from '@gpuir/ir-core';
import type { Budget } from '../graph/budget.js';
import { Fact, link } from '../graph/facts.js';
import { factIn } from '../graph/function-facts.js';
import type { Access, PointerRoots } from './pointer-roots.js';

/** For a store, the fact that what it leaves varies. For a load, that what it finds does. Not every access has one. */
export function reachingStores(roots: PointerRoots, cycles: CycleForest, budget: Budget): Map<Instruction, Fact> {
  const contents = new Map<Instruction, Fact>();
  for (const [slot, accesses] of roots.plainSlots) {
    for (const field of fieldsOf(accesses, roots)) {
      const stores = field.filter((access) => access.opcode === 'store');
      for (const store of stores) contents.set(store, new Fact(slot as Instruction));
      if (stores.length > 1 && followStores(field, contents, cycles, budget)) continue;
      const anyStore = new Fact(slot as Instruction);
      for (const store of stores) link(contents.get(store)!, anyStore);
      for (const access of field) if (access.opcode === 'load') contents.set(access, anyStore);
    }
  }
  return contents;
}

/** The accesses grouped by the bytes that they touch. There are no groups if two may overlap only in part. */
function fieldsOf(accesses: readonly Access[], roots: PointerRoots): Access[][] {
  const fields = new Map<number, Access[]>();
  for (const access of accesses) {
    if (!isSized(access.accessType)) return [];
    const field = fields.get(roots.offsetOf(access));
    if (field === undefined) fields.set(roots.offsetOf(access), [access]);
    else if (field[0].accessType === access.accessType) field.push(access);
    else return [];
  }
  const offsets = [...fields.keys()].sort((a, b) => a - b);
  const overlaps = offsets.slice(0, -1).some((offset, i) => {
    const [{ accessType, function: fn }] = fields.get(offset)!;
    return !(offset + fn.module.dataLayout.storeSizeOf(accessType) <= offsets[i + 1]);
  });
  return overlaps ? [] : [...fields.values()];
}

/** Returns false if the budget ran out. */
function followStores(
  field: readonly Access[],
  contents: Map<Instruction, Fact>,
  { graph }: CycleForest,
  budget: Budget,
): boolean {
  const atEnd = new Map<BasicBlock, Fact>();
  const atStart = new Map<BasicBlock, Fact>();
  for (const access of field) {
    const block = access.parent;
    if (access.opcode === 'store') atEnd.set(block, contents.get(access)!);
    else contents.set(access, atEnd.get(block) ?? factIn(atStart, block));
  }
  for (const [block, fact] of atStart) {
    const predecessors = graph.predecessors[graph.indexOf(block)];
    if (!budget.spend(predecessors.length)) return false;
    for (const index of predecessors)
      link(atEnd.get(graph.blocks[index]) ?? factIn(atStart, graph.blocks[index]), fact);
  }
  return true;
}
