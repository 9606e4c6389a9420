/** Traces each pointer of a function to the object that it points into, and finds the slots that are plain variables. */
import { constantOffsetOf, isLifetimeMarker, underlyingObjectOf } from '@gpuir/ir-analysis';
import { type Instruction, type InstructionOf, isConstant, isOpcode, type Value } from '@gpuir/ir-core';

export type Access = InstructionOf<'load' | 'store'>;

/** Memory that a function has to itself: an alloca, or the copy that a `byval` argument points to. */
export function isSlot(value: Value): boolean {
  return isOpcode(value, 'alloca') || (value.kind === 'argument' && value.attributes.has('byval'));
}

/** Whether the instruction gives a pointer into the object that its first operand points into. */
export function derivesPointer(instruction: Instruction): boolean {
  const { opcode } = instruction;
  const isPointerCast = (opcode === 'bitcast' || opcode === 'addrspacecast') && instruction.type.kind === 'pointer';
  return isPointerCast || opcode === 'getelementptr';
}

export function choosesPointer(value: Value): boolean {
  return value.type.kind === 'pointer' && (isOpcode(value, 'phi') || isOpcode(value, 'select'));
}

export class PointerRoots {
  readonly hasSlots: boolean;
  /** The allocas that are only loaded and stored, at constant offsets, with those accesses in reverse post-order. */
  readonly plainSlots = new Map<Value, Access[]>();
  private readonly roots = new Map<Value, Value>();
  /** Of the pointers that are a known distance into an alloca. */
  private readonly offsets = new Map<Value, number>();
  private readonly spills = new Set<Instruction>();

  /** `instructions` are in reverse post-order. */
  constructor(instructions: readonly Instruction[]) {
    for (const instruction of instructions) this.derive(instruction);
    this.hasSlots = this.plainSlots.size > 0 || instructions[0].function.arguments.some(isSlot);
    if (this.plainSlots.size === 0) return;
    for (const instruction of instructions) this.noteUses(instruction);

    // Unoptimised code keeps each pointer in a slot of its own. What is loaded from there is the pointer that was stored.
    const reloads = new Map<Instruction, Value>();
    for (const [store, ...loads] of this.plainSlots.values()) {
      if (store?.opcode !== 'store' || store.value.type.kind !== 'pointer') continue;
      const offset = this.offsetOf(store);
      if (!loads.every((load) => load.type === store.value.type && this.offsetOf(load) === offset)) continue;
      this.spills.add(store);
      for (const load of loads) reloads.set(load, store.value);
    }
    if (reloads.size === 0) return;
    for (const instruction of instructions) {
      const source = derivesPointer(instruction) ? instruction.operand(0) : reloads.get(instruction);
      if (source !== undefined) this.roots.set(instruction, this.rootOf(source));
    }
  }

  /** The value itself, unless it is derived from another pointer. */
  rootOf(value: Value): Value {
    if (value.kind === 'instruction') return this.roots.get(value) ?? value;
    return isConstant(value) && value.type.kind === 'pointer' ? underlyingObjectOf(value) : value;
  }

  /** For an access of a plain slot. */
  offsetOf(access: Access): number {
    return this.offsets.get(access.pointer)!;
  }

  /** Whether every load of the pointer that this instruction stores is traced, so that the pointer does not escape. */
  isSpill(store: Instruction): boolean {
    return this.spills.has(store);
  }

  private derive(instruction: Instruction): void {
    if (instruction.opcode === 'alloca') {
      this.offsets.set(instruction, 0);
      this.plainSlots.set(instruction, []);
    } else if (derivesPointer(instruction)) {
      this.roots.set(instruction, this.rootOf(instruction.operand(0)));
      const base = this.offsets.get(instruction.operand(0));
      if (base === undefined) return;
      const step = instruction.opcode === 'getelementptr' ? constantOffsetOf(instruction) : 0;
      if (step !== undefined) this.offsets.set(instruction, base + step);
    }
  }

  private noteUses(user: Instruction): void {
    if (derivesPointer(user) || isLifetimeMarker(user)) return;
    for (let i = 0; i < user.operandCount; i++) {
      const operand = user.operand(i);
      if (operand.kind !== 'instruction') continue;
      const root = this.rootOf(operand);
      const isAccess = user.opcode === 'load' || (user.opcode === 'store' && i === 1);
      if (isAccess && this.offsets.has(operand)) this.plainSlots.get(root)?.push(user);
      else this.plainSlots.delete(root);
    }
  }
}
