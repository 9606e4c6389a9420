/** Drafts the instructions that touch memory. Each function adds the fields, and returns the code. */
import { type AtomicOrdering, constantInt, type Instruction, type PointerType, type Value } from '@gpuir/ir-core';
import { ATOMIC_OPERATIONS, type AtomicDetail, FLAG_BITS, ORDERINGS } from '@gpuir/ir-core/internal';
import { AllocaBits } from '../../records/instruction-fields.js';
import { FunctionCode } from '../../records/record-codes.js';
import { Mode } from '../draft.js';
import { Unwritable } from '../unwritable.js';
import type { Operands } from './operands.js';

/** The first release whose `alloca` can be in another address space than the data layout says. */
const OWN_ADDRESS_SPACE = 15;

/** The record always has a count, where the IR leaves out `i32 1`. */
export function allocaCountOf(alloca: Instruction): Value {
  return alloca._operandCount > 0 ? alloca._operand(0) : constantInt(alloca.type.types.i32, 1);
}

export function draftAlloca(out: Operands, alloca: Instruction): number {
  const { draft, target } = out;
  const { _alignment: alignment, _flags: flags } = alloca;
  const count = allocaCountOf(alloca);
  out.type(alloca._secondType!);
  out.type(count.type);
  out.value(count, Mode.Absolute);
  let bits = (alignment & 31) | ((alignment >> 5) << 8) | AllocaBits.HasValueType;
  if (flags & FLAG_BITS.inalloca) bits |= AllocaBits.InAlloca;
  if (flags & FLAG_BITS.swifterror) bits |= AllocaBits.SwiftError;
  draft.number(bits);
  const { addressSpace } = alloca.type as PointerType;
  if (addressSpace !== target.module.dataLayout.allocaAddressSpace) {
    target.requireSince(OWN_ADDRESS_SPACE, "record for an alloca outside the data layout's address space");
    draft.number(addressSpace);
  }
  return FunctionCode.Alloca;
}

function addFlag({ draft }: Operands, instruction: Instruction, flag: number): void {
  draft.number(instruction._flags & flag ? 1 : 0);
}

function addOrdering({ draft }: Operands, ordering: AtomicOrdering): void {
  draft.number(ORDERINGS.indexOf(ordering) + 1);
}

function addOrderingAndScope(out: Operands, instruction: Instruction): void {
  const { ordering, syncScope } = instruction._detail as AtomicDetail;
  if (instruction._flags & FLAG_BITS.elementwise) throw new Unwritable("the flag 'elementwise' has no known number");
  addOrdering(out, ordering);
  out.draft.number(out.tables.syncScopes.indexOf(syncScope));
}

/** Returns whether the access is atomic. */
function addAccess(out: Operands, access: Instruction): boolean {
  out.draft.number(access._alignment);
  addFlag(out, access, FLAG_BITS.volatile);
  if (access._detail !== null) addOrderingAndScope(out, access);
  return access._detail !== null;
}

export function draftLoad(out: Operands, load: Instruction): number {
  out.typedValue(load._operand(0));
  out.type(load.type);
  return addAccess(out, load) ? FunctionCode.AtomicLoad : FunctionCode.Load;
}

export function draftStore(out: Operands, store: Instruction): number {
  out.typedValue(store._operand(1));
  out.typedValue(store._operand(0));
  return addAccess(out, store) ? FunctionCode.AtomicStore : FunctionCode.Store;
}

/** LLVM 13 gave `cmpxchg` and `atomicrmw` an alignment, and the value of `atomicrmw` a type of its own. */
export function draftAtomic(out: Operands, instruction: Instruction): number {
  const detail = instruction._detail as AtomicDetail;
  if (instruction.opcode === 'fence') {
    addOrderingAndScope(out, instruction);
    return FunctionCode.Fence;
  }
  const isExchange = instruction.opcode === 'cmpxchg';
  const isOld = out.target.release < 13;
  out.typedValue(instruction._operand(0));
  if (isOld && !isExchange) out.value(instruction._operand(1));
  else out.typedValue(instruction._operand(1));
  if (isExchange) out.value(instruction._operand(2));
  else out.draft.number(ATOMIC_OPERATIONS.indexOf(detail.operation!));
  addFlag(out, instruction, FLAG_BITS.volatile);
  addOrderingAndScope(out, instruction);
  if (isExchange) {
    addOrdering(out, detail.failureOrdering!);
    addFlag(out, instruction, FLAG_BITS.weak);
  }
  if (!isOld) out.draft.number(instruction._alignment);
  if (isExchange) return FunctionCode.CompareExchange;
  return isOld ? FunctionCode.TypedPointerAtomicUpdate : FunctionCode.AtomicUpdate;
}

export function draftVariadicArgument(out: Operands, instruction: Instruction): number {
  out.type(instruction._operand(0).type);
  out.value(instruction._operand(0));
  out.type(instruction.type);
  return FunctionCode.VariadicArgument;
}
