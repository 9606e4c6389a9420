/**
 * Loads before choosing, so that the choice is between values and no longer between addresses.
 *
 *     %p = select i1 %c, ptr %a, ptr %b        %x = load i32, ptr %a
 *     %v = load i32, ptr %p               =>   %y = load i32, ptr %b
 *                                              %v = select i1 %c, i32 %x, i32 %y
 */
import {
  type BasicBlock,
  Builder,
  type Instruction,
  type InstructionOf,
  isCallSite,
  isDebugIntrinsic,
  isOpcode,
  memoryEffectsOf,
  type Type,
  type Value,
} from '@gpuir/ir-core';
import { jumpTargetOf } from '../control-flow/edges.js';
import { alignmentAt, hasFixedSize, offsetOf } from '../memory/addresses.js';
import { sizeOf } from './pieces.js';

type Choice = InstructionOf<'phi' | 'select'>;
type Load = InstructionOf<'load'>;

/** How far into its block a phi's load may stand, and how many casts and offsets may lie between an address and its slot. */
const MOST_STEPS = 64;

export function canSpeculate(choice: Choice): boolean {
  const users = choice.users();
  if (!users.every((user): user is Load => isOpcode(user, 'load') && user.isSimple && hasFixedSize(user.type)))
    return false;
  return users.every((load) => {
    if (choice.opcode === 'select') return choice.operands(1).every((pointer) => alignmentInSlot(pointer, load.type));
    // Where the load is sure to follow, any address will do.
    const isSafe = ({ value, block }: { value: Value; block: BasicBlock }): boolean =>
      jumpTargetOf(block) !== undefined ||
      (block.terminator.opcode !== 'catchswitch' &&
        !isCallSite(block.terminator) &&
        alignmentInSlot(value, load.type) !== undefined);
    return opensBlock(load, choice.parent) && choice.incoming().every(isSafe);
  });
}

/** Erases the choice and its loads. */
export function speculate(choice: Choice): void {
  for (const load of choice.users() as Load[]) {
    const { type } = load;
    const loadBefore = (place: Instruction, pointer: Value): Value =>
      Builder.before(place).load(type, pointer, { alignment: alignmentInSlot(pointer, type) ?? load.alignment });
    let chosen: Instruction;
    if (choice.opcode === 'select') {
      const [ifTrue, ifFalse] = choice.operands(1).map((pointer) => loadBefore(load, pointer));
      chosen = Builder.before(load).select(choice.condition, ifTrue, ifFalse);
    } else {
      const loads = new Map<BasicBlock, Value>();
      for (const { value, block } of choice.incoming())
        if (!loads.has(block)) loads.set(block, loadBefore(block.terminator, value));
      chosen = Builder.before(choice).phi(
        type,
        choice.incoming().map(({ block }) => ({ value: loads.get(block)!, block })),
      );
    }
    chosen.takeName(load);
    load.replaceAllUsesWith(chosen);
    load.erase();
  }
  choice.erase();
}

/** Whether the load runs whenever `block` is entered, and sees memory as it was then. */
function opensBlock(load: Load, block: BasicBlock): boolean {
  let each = load.previous;
  for (let steps = 0; each !== undefined && each.opcode !== 'phi'; each = each.previous) {
    if (isDebugIntrinsic(each)) continue;
    if (++steps > MOST_STEPS || isCallSite(each) || memoryEffectsOf(each).writes) return false;
  }
  return load.parent === block;
}

/** The alignment of the address, if a `type` there lies within a stack slot, and so can be loaded on any path. */
function alignmentInSlot(pointer: Value, type: Type): number | undefined {
  let [base, start] = [pointer, 0];
  for (let steps = 0; steps < MOST_STEPS && base.kind === 'instruction'; steps++) {
    if (base.opcode === 'alloca') {
      const { allocatedType, count, alignment } = base;
      const fits =
        count === undefined &&
        hasFixedSize(allocatedType) &&
        start >= 0 &&
        start + sizeOf(type) <= sizeOf(allocatedType);
      return fits ? alignmentAt(alignment, start) : undefined;
    }
    if (base.opcode === 'getelementptr') {
      const offset = offsetOf(base);
      if (offset?.terms.length !== 0 || offset.constant < 0n) return undefined;
      start += Number(offset.constant);
    } else if (base.opcode !== 'bitcast' && base.opcode !== 'addrspacecast') {
      return undefined;
    }
    base = base.operand(0);
  }
  return undefined;
}
