/**
 * Scalar replacement of aggregates: takes stack slots apart where every access is at a known offset, and promotes the parts.
 *
 * Each round splits what it can and then promotes. That may free other slots, whose address was stored in one of
 * these or which were copied to or from one, and only those are looked at again.
 */
import {
  Builder,
  type Instruction,
  type InstructionOf,
  type IrFunction,
  isAggregateType,
  isOpcode,
  type Value,
} from '@gpuir/ir-core';
import { DeadCode } from '../dead-code.js';
import type { DebugUsers } from '../debug-info/debug-users.js';
import { bitSizeOf, debugExpression, fragmentOf, operationsOf } from '../debug-info/expressions.js';
import { baseOf } from '../memory/addresses.js';
import { entryAllocasOf, Promoter, type SlotOptions } from '../promotion/promote-slots.js';
import { type Slot, slotOf } from '../promotion/slots.js';
import { knownMemberOf, splitAggregateAccess } from './aggregates.js';
import { type Partition, partitionsOf } from './partitions.js';
import { sizeOf } from './pieces.js';
import { isNeeded, rewriteAccesses } from './rewriting.js';
import { type SlotUses, usesOf } from './slices.js';
import { canSpeculate, speculate } from './speculation.js';

type Alloca = InstructionOf<'alloca'>;

/** Splits and promotes the `alloca`s of the entry block, until none is left that can be. No edge is changed. */
export function splitSlots(fn: IrFunction, options: SlotOptions = {}): void {
  new Splitter(fn, options).run();
}

class Splitter {
  private readonly promoter: Promoter;
  private pending: Set<Alloca>;
  private readonly promotable = new Set<Alloca>();
  /** What may have lost its last use, or become a member of a known aggregate. */
  private readonly leftovers: Instruction[] = [];

  constructor(
    private readonly fn: IrFunction,
    private readonly options: SlotOptions,
  ) {
    this.promoter = new Promoter(fn, options);
    this.pending = entryAllocasOf(fn);
  }

  run(): void {
    const { promoter, promotable } = this;
    while (this.pending.size > 0) {
      for (const alloca of this.pending) {
        this.pending.delete(alloca);
        if (!promotable.has(alloca)) this.visit(alloca);
      }
      const slots = [...promotable].map(slotOf).filter((slot): slot is Slot => typeof slot !== 'string');
      promotable.clear();
      this.pending = promoter.promote(slots);
    }
    for (const each of this.leftovers) {
      const member =
        each.opcode === 'extractvalue' && !each.isErased ? knownMemberOf(each.aggregate, each.indices) : undefined;
      if (member !== undefined && !isAggregateType(each.type)) each.replaceAllUsesWith(member);
    }
    new DeadCode(this.fn).sweep(this.leftovers);
    promoter.reportObstacles();
  }

  private visit(alloca: Alloca): void {
    const isWhole = !isAggregateType(alloca.allocatedType) || this.fn.module.dialect.family === 'dxil';
    if (isWhole && typeof slotOf(alloca) !== 'string') return void this.promotable.add(alloca);
    const uses = this.prepare(alloca);
    const obstacle = typeof uses === 'string' ? uses : this.split(alloca, uses);
    if (obstacle !== undefined) this.promoter.obstacles.set(alloca, obstacle);
  }

  /** Leaves only scalar loads and stores, copies and fills. */
  private prepare(alloca: Alloca): SlotUses | string {
    const uses = usesOf(alloca);
    if (typeof uses === 'string') return uses;
    if (![...uses.choices].every(canSpeculate)) return 'a phi or a select chooses its address';
    let changed = uses.choices.size > 0;
    for (const choice of uses.choices) {
      choice.operands().forEach((operand) => this.revisit(operand, alloca));
      speculate(choice);
    }
    for (const { access } of uses.slices)
      if (access.opcode !== 'call' && splitAggregateAccess(access, this.leftovers)) changed = true;
    return changed ? this.prepare(alloca) : uses;
  }

  /** Returns the reason, if it leaves the slot. */
  private split(alloca: Alloca, { slices, scaffolding }: SlotUses): string | undefined {
    const partitions = partitionsOf(alloca, slices);
    if (partitions === undefined) return 'its copies would fall into too many pieces';
    const [first] = partitions;
    if (
      partitions.length === 1 &&
      !first.isScalar &&
      isNeeded(first) &&
      first.end - first.start >= sizeOf(alloca.allocatedType)
    ) {
      return 'it is accessed in ways that no one type serves';
    }
    this.options.remark?.('split a stack slot', alloca);
    this.options.count?.('allocas split', 1);
    for (const { access } of slices) for (const operand of access.operands()) this.revisit(operand, alloca);
    const slots = rewriteAccesses(alloca, slices, partitions);
    for (const [partition, slot] of slots) {
      if (partition.isScalar) this.promotable.add(slot);
      else this.promoter.obstacles.set(slot, 'it is accessed in ways that no one type serves');
      for (const user of partition.isScalar ? slot.users() : []) {
        if (isOpcode(user, 'store') && user.value.kind === 'instruction') this.leftovers.push(user.value);
      }
    }
    declareFragments(alloca, slots, this.promoter.debugUsers);
    for (const each of scaffolding.reverse()) {
      for (const operand of each.operands(1)) this.revisit(operand, alloca);
      each.erase();
    }
    alloca.erase();
    return undefined;
  }

  /** An operand is about to lose a use. If it points into another slot, that one may have become simpler. */
  private revisit(operand: Value, current: Alloca): void {
    if (operand.kind !== 'instruction') return;
    this.leftovers.push(operand);
    const base = baseOf(operand);
    if (base !== current && isOpcode(base, 'alloca') && base.parent === this.fn.entry) this.pending.add(base);
  }
}

/** Each variable that lived in the slot now lives, a fragment at a time, in the new ones. */
function declareFragments(alloca: Alloca, slots: ReadonlyMap<Partition, Alloca>, debugUsers: DebugUsers): void {
  const { module } = alloca.type.types;
  for (const declaration of debugUsers.of(alloca)) {
    const { kind, variable, expression } = declaration;
    if (kind !== 'declare' || variable === undefined || expression === undefined) continue;
    const slotBits = 8 * sizeOf(alloca.allocatedType);
    const outer = fragmentOf(expression) ?? { offset: 0, size: bitSizeOf(variable) ?? slotBits };
    const isComputed = operationsOf(expression).length > 0;
    for (const [{ start, end }, slot] of slots) {
      const size = Math.min(8 * end, outer.size) - 8 * start;
      const isAll = start === 0 && (isComputed ? 8 * end === slotBits : size === outer.size);
      if (!isAll && (size <= 0 || isComputed)) continue;
      const copy = declaration.copyTo(Builder.after(slot));
      copy.setValues(
        [slot],
        isAll ? expression : debugExpression(module, [], { offset: outer.offset + 8 * start, size }),
      );
      debugUsers.enter(copy);
    }
    declaration.erase();
  }
}
