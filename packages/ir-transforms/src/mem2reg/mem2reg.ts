/**
 * `mem2reg`: turns stack slots that are only loaded and stored into SSA values.
 *
 *     %x = alloca i32                     br i1 %c, label %then, label %join
 *     store i32 1, ptr %x               then:
 *     br i1 %c, label %then, ...          br label %join
 *   then:                            =>  join:
 *     store i32 2, ptr %x                 %x.0 = phi i32 [ 1, %entry ], [ 2, %then ]
 *     br label %join                      ret i32 %x.0
 *   join:
 *     %v = load i32, ptr %x
 *     ret i32 %v
 *
 * The address of such a slot is known to nothing else, so a load gives what the last store wrote. The work for a
 * slot follows its own loads and stores and never the size of the function, so 10,000 slots cost no more than their uses.
 */
import { pointerSourceOf } from '@gpuir/ir-analysis';
import type { Instruction, InstructionOf, Value } from '@gpuir/ir-core';
import { defineFunctionPass } from '@gpuir/pass-registry';
import { eraseIfTrivial, onlyValueOf } from '../editing/trivial-phis.js';
import { DeclaredVariables } from './declared-variables.js';
import { Dominance } from './dominance.js';
import { accessesByBlock, findReachingValues } from './reaching-values.js';
import { type Slot, slotOf } from './slots.js';

export const mem2reg = defineFunctionPass({
  name: 'mem2reg',
  description: 'Promote stack slots that are only loaded and stored to SSA values',
  run(fn, { analysis, remark, decline, count }) {
    let candidates = new Set<InstructionOf<'alloca'>>();
    for (let each = fn.entry.first; each !== undefined; each = each.next) {
      if (each.opcode === 'alloca') candidates.add(each);
    }
    const obstacles = new Map<Instruction, string>();
    let dominance: Dominance | undefined;
    let variables: DeclaredVariables | undefined;
    while (candidates.size > 0) {
      const slots: Slot[] = [];
      for (const alloca of candidates) {
        const slot = slotOf(alloca);
        if (typeof slot === 'string') obstacles.set(alloca, slot);
        else slots.push(slot);
      }
      if (slots.length === 0) break;
      for (const { alloca } of slots) remark('promoted a stack slot', alloca);
      count('allocas promoted', slots.length);
      dominance ??= new Dominance(fn, analysis);
      variables ??= new DeclaredVariables(fn);
      // A slot whose address was kept in one of these may be free of it now.
      const stored = storedAllocas(slots);
      const phis = promote(slots, dominance, variables);
      if (phis > 0) count('phis inserted', phis);
      candidates = new Set(stored.filter((alloca) => !alloca.isErased && alloca.parent === fn.entry));
    }
    for (const [alloca, obstacle] of obstacles) if (!alloca.isErased) decline(obstacle, alloca);
  },
});

function storedAllocas(slots: readonly Slot[]): InstructionOf<'alloca'>[] {
  const allocas: InstructionOf<'alloca'>[] = [];
  for (const { accesses } of slots) {
    for (const access of accesses) {
      if (access.opcode !== 'store') continue;
      const value = pointerSourceOf(access.value) ?? access.value;
      if (value.kind === 'instruction' && value.opcode === 'alloca') allocas.push(value);
    }
  }
  return allocas;
}

/** Returns how many phis it left. */
function promote(slots: readonly Slot[], dominance: Dominance, variables: DeclaredVariables): number {
  // Every slot is put in order before the first insertion, after which a block would have to be numbered again.
  const grouped = slots.map((slot) => accessesByBlock(slot, dominance));
  const loaded = new Map<Value, Value>();
  const phis: InstructionOf<'phi'>[] = [];
  for (let i = 0; i < slots.length; i++) {
    const own = findReachingValues(slots[i].alloca, grouped[i], dominance, loaded);
    variables.describe(slots[i], own);
    for (const phi of own) phis.push(phi);
  }
  for (const load of loaded.keys()) load.replaceAllUsesWith(finalValueOf(load, loaded));
  for (const { alloca, accesses, markers } of slots) {
    for (const access of accesses) access.erase();
    for (const marker of markers) marker.erase();
    alloca.erase();
  }
  return phis.length - eraseTrivialPhis(phis);
}

/** A load may give what another gave. Going to the end of such a chain first moves each use only once. */
function finalValueOf(load: Value, loaded: Map<Value, Value>): Value {
  let last = load;
  for (let next = loaded.get(last); next !== undefined; next = loaded.get(last)) last = next;
  for (let each = load, next = loaded.get(each)!; next !== last; each = next, next = loaded.get(each)!) {
    loaded.set(each, last);
  }
  return last;
}

function eraseTrivialPhis(phis: readonly InstructionOf<'phi'>[]): number {
  const made = new Set(phis);
  const pending = new Set(phis);
  let erased = 0;
  for (const phi of pending) {
    pending.delete(phi);
    if (onlyValueOf(phi) === undefined) continue;
    for (const { user } of phi.uses()) {
      if (user !== phi && user.kind === 'instruction' && user.opcode === 'phi' && made.has(user)) pending.add(user);
    }
    eraseIfTrivial(phi);
    erased++;
  }
  return erased;
}
