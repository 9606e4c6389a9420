/** Which instructions may touch which of a shader's static arrays, calls included. */
import { type CallModel, effectsOf, PointerOrigins } from '@gpuir/ir-analysis';
import {
  type CallSite,
  type GlobalVariable,
  type Instruction,
  type IrFunction,
  isCallSite,
  scalarTypeOf,
  type Value,
} from '@gpuir/ir-core';
import { type AddressUse, addressUsesOf } from './address-uses.js';

/** An access to an array, by an instruction that is given its address. */
export interface Access {
  readonly array: GlobalVariable;
  /** Undefined if it is not constant. */
  readonly offset: number | undefined;
}

/** What an instruction may touch without being given its address. */
export interface IndirectReach {
  readonly arrays: readonly GlobalVariable[];
  /** `exported`: any array that code outside the module can name, and so point at. `all`: any array. */
  readonly others: 'none' | 'exported' | 'all';
}

/** The index is of arrays whose address does not escape, so that every access to one is in plain sight. */
export class ArrayReach {
  private readonly accesses = new Map<Instruction, Access[]>();
  private readonly entered = new Set<IrFunction>();
  private readonly origins = new PointerOrigins();

  constructor(private readonly models: readonly CallModel[]) {}

  /** Indexes the accesses to an array. Returns false, and adds nothing, if its address escapes. */
  add(array: GlobalVariable): boolean {
    const { uses } = addressUsesOf(array);
    if (!uses.every(isAccess)) return false;
    for (const { user, offset } of uses) {
      const known = this.accesses.get(user as Instruction);
      if (known === undefined) this.accesses.set(user as Instruction, [{ array, offset }]);
      else known.push({ array, offset });
    }
    return true;
  }

  accessesOf(instruction: Instruction): readonly Access[] {
    return this.accesses.get(instruction) ?? [];
  }

  /** Each function's body counts only the first time that a call reaches it, which keeps a walk of many calls linear. */
  newReachOf(start: Instruction): IndirectReach {
    const arrays: GlobalVariable[] = [];
    let others: IndirectReach['others'] = 'none';
    const pending = [start];
    for (const instruction of pending) {
      if (instruction !== start) for (const { array } of this.accessesOf(instruction)) arrays.push(array);
      const { reads, writes } = effectsOf(instruction, this.models);
      if (!reads && !writes) continue;
      if (instruction.operands().some((operand) => this.isForeignPointer(operand))) others = 'exported';
      if (!isCallSite(instruction) || isBuiltIn(instruction)) continue;
      const callee = instruction.calledFunction;
      if (callee === undefined || callee.isDeclaration || callee.isInterposable) return { arrays, others: 'all' };
      if (this.entered.has(callee)) continue;
      this.entered.add(callee);
      for (const each of callee.instructions()) pending.push(each);
    }
    return { arrays, others };
  }

  private isForeignPointer(value: Value): boolean {
    if (scalarTypeOf(value.type).kind !== 'pointer') return false;
    const object = this.origins.underlyingObjectOf(value);
    if (object.kind === 'instruction') return object.opcode !== 'alloca';
    return object.kind !== 'variable' && object.kind !== 'function';
  }
}

/** Whether the use reads or writes through the address, and keeps no copy of it. */
function isAccess({ user, index }: AddressUse): boolean {
  if (user.kind !== 'instruction') return false;
  if (user.opcode === 'store') return index === 1;
  if (user.opcode === 'load' || user.opcode === 'atomicrmw' || user.opcode === 'cmpxchg') return index === 0;
  return user.opcode === 'call' && user.calledFunction?.isIntrinsic === true && user.type.kind === 'void';
}

/** LLVM's intrinsics and DXC's (`dx.op.*`, and markers such as `dx.noop`) run none of the module's code, unless given some. */
function isBuiltIn(call: CallSite): boolean {
  const callee = call.calledFunction;
  if (callee === undefined || !callee.isDeclaration || !(callee.isIntrinsic || callee.name.startsWith('dx.')))
    return false;
  return !call.arguments().some((argument) => argument.kind === 'function');
}
