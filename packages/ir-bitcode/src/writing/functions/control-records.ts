/** Drafts branches, returns and the instructions that handle exceptions. Each function returns the code. */
import type { Instruction } from '@gpuir/ir-core';
import { FLAG_BITS } from '@gpuir/ir-core/internal';
import { FunctionCode } from '../../records/record-codes.js';
import { Mode } from '../draft.js';
import type { Operands } from './operands.js';

function addBlocks(out: Operands, instruction: Instruction, start: number): void {
  for (let i = start; i < instruction._operandCount; i++) out.block(instruction._operand(i));
}

export function draftReturn(out: Operands, instruction: Instruction): number {
  if (instruction._operandCount > 0) out.typedValue(instruction._operand(0));
  return FunctionCode.Return;
}

export function draftBranch(out: Operands, branch: Instruction): number {
  const isConditional = branch._operandCount > 1;
  addBlocks(out, branch, isConditional ? 1 : 0);
  if (isConditional) out.value(branch._operand(0));
  return FunctionCode.Branch;
}

/** The values of the cases have their absolute numbers. */
export function draftSwitch(out: Operands, instruction: Instruction): number {
  out.type(instruction._operand(0).type);
  for (let i = 0; i < instruction._operandCount; i += 2) {
    out.value(instruction._operand(i), i === 0 ? Mode.Distance : Mode.Absolute);
    out.block(instruction._operand(i + 1));
  }
  return FunctionCode.Switch;
}

export function draftIndirectBranch(out: Operands, instruction: Instruction): number {
  out.type(instruction._operand(0).type);
  out.value(instruction._operand(0));
  addBlocks(out, instruction, 1);
  return FunctionCode.IndirectBranch;
}

function draftLandingPad(out: Operands, pad: Instruction): number {
  out.type(pad.type);
  out.draft.number(pad._flags & FLAG_BITS.cleanup ? 1 : 0);
  out.draft.number(pad._operandCount);
  for (const clause of pad.operands()) {
    out.draft.number(Number(clause.type.kind === 'array'));
    out.typedValue(clause);
  }
  return FunctionCode.LandingPad;
}

export function draftException(out: Operands, instruction: Instruction): number {
  const { opcode } = instruction;
  if (opcode === 'landingpad') return draftLandingPad(out, instruction);
  if (opcode === 'resume') {
    out.typedValue(instruction._operand(0));
    return FunctionCode.Resume;
  }
  // Each of the rest starts with the token of a pad.
  out.value(instruction._operand(0));
  const rest = instruction._operandCount - 1;
  if (opcode === 'catchpad' || opcode === 'cleanuppad') {
    out.draft.number(rest);
    for (const argument of instruction.operands(1)) out.typedValue(argument);
    return opcode === 'catchpad' ? FunctionCode.CatchPad : FunctionCode.CleanupPad;
  }
  if (opcode === 'catchswitch') out.draft.number(rest - Number(instruction._detail === true));
  addBlocks(out, instruction, 1);
  if (opcode === 'catchswitch') return FunctionCode.CatchSwitch;
  return opcode === 'catchret' ? FunctionCode.CatchReturn : FunctionCode.CleanupReturn;
}
