/**
 * Turns stack slots that are only loaded and stored into SSA values.
 *
 * The address of such a slot is known to nothing else, so a load gives what the last store wrote. The work for a
 * slot follows its own loads and stores and never the size of the function, so 10,000 slots cost no more than their uses.
 */
import {
  DominatorTree,
  type Instruction,
  type InstructionOf,
  type IrFunction,
  isOpcode,
  type Value,
} from '@gpuir/ir-core';
import { DebugUsers } from '../debug-info/debug-users.js';
import { baseOf } from '../memory/addresses.js';
import { eraseTrivialPhis } from '../ssa/trivial-phis.js';
import { DeclaredVariables } from './declared-variables.js';
import { Dominance } from './dominance.js';
import { accessesByBlock, findReachingValues } from './reaching-values.js';
import { type Slot, slotOf } from './slots.js';

type Alloca = InstructionOf<'alloca'>;

/** What `promoteSlots` and `splitSlots` may be given. A pass can hand on the three reporters of its context. */
export interface SlotOptions {
  /** A tree that is at hand. No edge is changed. */
  readonly dominators?: () => DominatorTree;
  readonly remark?: (message: string, at: Instruction) => void;
  readonly decline?: (reason: string, at: Instruction) => void;
  readonly count?: (statistic: string, amount: number) => void;
}

/** Promotes every `alloca` of the entry block that is only loaded and stored, whole. */
export function promoteSlots(fn: IrFunction, options: SlotOptions = {}): void {
  const promoter = new Promoter(fn, options);
  for (let candidates = entryAllocasOf(fn); candidates.size > 0;) {
    const slots: Slot[] = [];
    for (const alloca of candidates) {
      const slot = slotOf(alloca);
      if (typeof slot === 'string') promoter.obstacles.set(alloca, slot);
      else slots.push(slot);
    }
    candidates = promoter.promote(slots);
  }
  promoter.reportObstacles();
}

export function entryAllocasOf(fn: IrFunction): Set<Alloca> {
  const allocas = new Set<Alloca>();
  for (let each = fn.entry.first; each !== undefined; each = each.next) if (each.opcode === 'alloca') allocas.add(each);
  return allocas;
}

/** What the rounds of promotion in one function share. */
export class Promoter {
  /** Why each alloca had to stay, when it was last looked at. */
  readonly obstacles = new Map<Instruction, string>();
  readonly debugUsers: DebugUsers;
  private dominance: Dominance | undefined = undefined;
  private tree: DominatorTree | undefined = undefined;

  constructor(
    private readonly fn: IrFunction,
    private readonly options: SlotOptions,
  ) {
    this.debugUsers = new DebugUsers(fn);
  }

  /** Returns the allocas whose address was kept in one of the slots, and which may be free of it now. */
  promote(slots: readonly Slot[]): Set<Alloca> {
    const { fn, options } = this;
    const freed = new Set<Alloca>();
    if (slots.length === 0) return freed;
    for (const { alloca, accesses } of slots) {
      options.remark?.('promoted a stack slot', alloca);
      for (const access of accesses) {
        const base = access.opcode === 'store' ? baseOf(access.value) : access;
        if (isOpcode(base, 'alloca') && base.parent === fn.entry) freed.add(base);
      }
    }
    options.count?.('allocas promoted', slots.length);
    this.dominance ??= new Dominance(fn, options.dominators ?? (() => (this.tree ??= new DominatorTree(fn))));
    const phis = promote(slots, this.dominance, new DeclaredVariables(this.debugUsers));
    if (phis > 0) options.count?.('phis inserted', phis);
    for (const alloca of freed) if (alloca.isErased) freed.delete(alloca);
    return freed;
  }

  reportObstacles(): void {
    for (const [alloca, obstacle] of this.obstacles) if (!alloca.isErased) this.options.decline?.(obstacle, alloca);
  }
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
