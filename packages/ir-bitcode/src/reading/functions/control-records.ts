/** Reads branches, returns and the instructions that handle exceptions. */
import { FLAG_BITS, type InstructionNode, type OpcodeInfo, OPCODES } from '@gpuir/ir-core/internal';
import type { Body } from './body.js';

function withBlocks(body: Body, instruction: InstructionNode, count = body.record.remaining): InstructionNode {
  for (let i = 0; i < count; i++) instruction._pushOperand(body.nextBlock());
  return instruction;
}

export function readReturn(body: Body): InstructionNode {
  if (body.record.length === 0) return body.create(OPCODES.ret, body.void);
  return body.createWith(OPCODES.ret, body.void, body.nextValue());
}

export function readBranch(body: Body): InstructionNode {
  const first = body.nextBlock();
  if (body.record.length === 1) return body.createWith(OPCODES.br, body.void, first);
  const second = body.nextBlock();
  return body.createWith(OPCODES.br, body.void, body.nextValueOf(body.context.module.types.i1), first, second);
}

/** The values of the cases have their absolute numbers. */
export function readSwitch(body: Body): InstructionNode {
  const { record } = body;
  const condition = body.nextValueOf(body.context.nextType());
  const instruction = body.createWith(OPCODES.switch, body.void, condition, body.nextBlock());
  while (record.remaining > 0) {
    const value = body.values.defined(record.next());
    if (value.kind !== 'int') throw record.error('a case of a switch must be an integer');
    instruction._pushOperand(value);
    instruction._pushOperand(body.nextBlock());
  }
  return instruction;
}

export function readIndirectBranch(body: Body): InstructionNode {
  const address = body.nextValueOf(body.context.nextType());
  return withBlocks(body, body.createWith(OPCODES.indirectbr, body.void, address));
}

export function readUnreachable(body: Body): InstructionNode {
  return body.create(OPCODES.unreachable, body.void);
}

export function readResume(body: Body): InstructionNode {
  return body.createWith(OPCODES.resume, body.void, body.nextValue());
}

export function readLandingPad(body: Body): InstructionNode {
  const { record } = body;
  const pad = body.create(OPCODES.landingpad, body.context.nextType());
  if (record.next() !== 0) pad._flags = FLAG_BITS.cleanup;
  for (let count = record.next() >>> 0; count > 0; count--) {
    const isFilter = record.next() !== 0;
    const clause = body.nextValue();
    if (isFilter !== (clause.type.kind === 'array')) throw record.error('a filter, and only a filter, is an array');
    pad._pushOperand(clause);
  }
  return pad;
}

/** Each of these starts with the token of a pad. */
function startFunclet(body: Body, info: OpcodeInfo): InstructionNode {
  const { token } = body.context.module.types;
  return body.createWith(info, info.pad ? token : body.void, body.nextValueOf(token));
}

export function readCleanupReturn(body: Body): InstructionNode {
  return withBlocks(body, startFunclet(body, OPCODES.cleanupret), Math.min(body.record.remaining, 1));
}

export function readCatchReturn(body: Body): InstructionNode {
  return withBlocks(body, startFunclet(body, OPCODES.catchret), 1);
}

export function readCatchSwitch(body: Body): InstructionNode {
  const instruction = withBlocks(body, startFunclet(body, OPCODES.catchswitch), body.record.next() >>> 0);
  instruction._detail = body.record.remaining > 0;
  return withBlocks(body, instruction, Number(instruction._detail));
}

function readPad(body: Body, info: OpcodeInfo): InstructionNode {
  const pad = startFunclet(body, info);
  for (let count = body.record.next() >>> 0; count > 0; count--) pad._pushOperand(body.nextValue());
  return pad;
}

export function readCatchPad(body: Body): InstructionNode {
  return readPad(body, OPCODES.catchpad);
}

export function readCleanupPad(body: Body): InstructionNode {
  return readPad(body, OPCODES.cleanuppad);
}
