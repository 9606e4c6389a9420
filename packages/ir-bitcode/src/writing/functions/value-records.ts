/** Drafts the instructions that only compute a value. Each function adds the fields, and returns the code. */
import type { Instruction } from '@gpuir/ir-core';
import { encodeFlags, operationCode, predicateCode } from '../../records/operation-codes.js';
import { FunctionCode } from '../../records/record-codes.js';
import { Mark, Mode } from '../draft.js';
import type { Operands } from './operands.js';

/** Flags are an optional last field. */
function withFlags({ draft, target, tables }: Operands, instruction: Instruction, code: number): number {
  if (instruction._flags === 0) return code;
  const field = encodeFlags(instruction._info, instruction._flags, target.release);
  const original = target.isOldest && field & 1 ? tables.original?.fastMathFields.get(instruction) : undefined;
  draft.number(original ?? field);
  return code;
}

export function draftBinary(out: Operands, instruction: Instruction): number {
  const left = instruction._operand(0);
  out.typedValue(left);
  out.value(instruction._operand(1));
  out.draft.number(operationCode(instruction._info));
  // With a type after its first operand, the record could pass for one with flags, which DXC does not let it.
  return withFlags(out, instruction, FunctionCode.Binary | (out.isDefinedLater(left) ? Mark.Unabbreviated : 0));
}

export function draftUnary(out: Operands, instruction: Instruction): number {
  out.typedValue(instruction._operand(0));
  if (instruction.opcode === 'freeze') return FunctionCode.Freeze;
  out.draft.number(operationCode(instruction._info));
  return withFlags(out, instruction, FunctionCode.Unary);
}

export function draftCast(out: Operands, instruction: Instruction): number {
  out.typedValue(instruction._operand(0));
  out.type(instruction.type);
  out.draft.number(operationCode(instruction._info));
  return withFlags(out, instruction, FunctionCode.Cast);
}

export function draftCompare(out: Operands, instruction: Instruction): number {
  out.typedValue(instruction._operand(0));
  out.value(instruction._operand(1));
  out.draft.number(predicateCode(instruction._info, instruction._detail as string));
  return withFlags(out, instruction, FunctionCode.Compare);
}

export function draftSelect(out: Operands, instruction: Instruction): number {
  out.typedValue(instruction._operand(1));
  out.value(instruction._operand(2));
  out.typedValue(instruction._operand(0));
  return withFlags(out, instruction, FunctionCode.Select);
}

export function draftPhi(out: Operands, phi: Instruction): number {
  out.type(phi.type);
  for (let i = 0; i < phi._operandCount; i += 2) {
    out.value(phi._operand(i), Mode.SignedDistance);
    out.block(phi._operand(i + 1));
  }
  return withFlags(out, phi, FunctionCode.Phi);
}

export function draftElementPointer(out: Operands, instruction: Instruction): number {
  out.draft.number(encodeFlags(instruction._info, instruction._flags, out.target.release));
  out.type(instruction._secondType!);
  for (let i = 0; i < instruction._operandCount; i++) out.typedValue(instruction._operand(i));
  return FunctionCode.ElementPointer;
}

export function draftVector(out: Operands, instruction: Instruction): number {
  const { opcode } = instruction;
  out.typedValue(instruction._operand(0));
  if (opcode !== 'extractelement') out.value(instruction._operand(1));
  out.typedValue(instruction._operand(instruction._operandCount - 1));
  if (opcode === 'shufflevector') return FunctionCode.Shuffle;
  return opcode === 'extractelement' ? FunctionCode.ExtractElement : FunctionCode.InsertElement;
}

export function draftAggregate(out: Operands, instruction: Instruction): number {
  for (let i = 0; i < instruction._operandCount; i++) out.typedValue(instruction._operand(i));
  for (const index of instruction._detail as readonly number[]) out.draft.number(index);
  return instruction.opcode === 'extractvalue' ? FunctionCode.ExtractValue : FunctionCode.InsertValue;
}
