/** Reads the instructions that only compute a value. Flags are an optional last field. */
import type { Value } from '@gpuir/ir-core';
import {
  compareResultType,
  elementPointerType,
  indexedMemberType,
  type InstructionNode,
  OPCODES,
  operandListOf,
  vectorResultType,
  FLAG_BITS,
} from '@gpuir/ir-core/internal';
import {
  compareOpcode,
  decodeFlags,
  nextBinaryOpcode,
  nextCastOpcode,
  nextUnaryOpcode,
  predicateOf,
} from '../../records/operation-codes.js';
import type { Body } from './body.js';

/** Every bit that LLVM 3.7 has for fast-math. DXC writes `fast` with some of them clear too. */
const ALL_FAST_MATH = 0x1f;

function withFlags({ record, context }: Body, instruction: InstructionNode): InstructionNode {
  if (record.cursor === record.length) return instruction;
  const field = record.next();
  instruction._flags = decodeFlags(record, instruction._info, field);
  if (context.keepsEncoding && field !== ALL_FAST_MATH && instruction._flags === FLAG_BITS.fast) {
    context.original.fastMathFields.set(instruction, field);
  }
  return instruction;
}

export function readBinary(body: Body): InstructionNode {
  const left = body.nextValue();
  const type = left.type;
  const right = body.nextValueOf(type);
  return withFlags(body, body.createWith(nextBinaryOpcode(body.record, type), type, left, right));
}

export function readUnary(body: Body): InstructionNode {
  const value = body.nextValue();
  return withFlags(body, body.createWith(nextUnaryOpcode(body.record), value.type, value));
}

export function readFreeze(body: Body): InstructionNode {
  const value = body.nextValue();
  return body.createWith(OPCODES.freeze, value.type, value);
}

export function readCast(body: Body): InstructionNode {
  const value = body.nextValue();
  const type = body.context.nextType();
  return withFlags(body, body.createWith(nextCastOpcode(body.record), type, value));
}

export function readCompare(body: Body): InstructionNode {
  const left = body.nextValue();
  const type = left.type;
  const right = body.nextValueOf(type);
  const code = body.record.next();
  const instruction = body.createWith(compareOpcode(code), compareResultType(type), left, right);
  instruction._detail = predicateOf(body.record, code);
  return withFlags(body, instruction);
}

export function readSelect(body: Body): InstructionNode {
  const ifTrue = body.nextValue();
  const type = ifTrue.type;
  const ifFalse = body.nextValueOf(type);
  return withFlags(body, body.createWith(OPCODES.select, type, body.nextValue(), ifTrue, ifFalse));
}

/** Here alone the distance to a value is signed, in its lowest bit, since so many point forward. */
export function readPhi(body: Body): InstructionNode {
  const { record } = body;
  const type = body.context.nextType();
  const phi = body.create(OPCODES.phi, type);
  while (record.remaining >= 2) {
    const field = record.next();
    phi._pushOperand(body.values.ofType(field & 1 ? body.base + (field >>> 1) : body.base - (field >>> 1), type));
    phi._pushOperand(body.nextBlock());
  }
  return withFlags(body, phi);
}

export function readElementPointer(body: Body): InstructionNode {
  const { record } = body;
  const flags = decodeFlags(record, OPCODES.getelementptr, record.next());
  const source = body.context.nextType();
  const operands: Value[] = [body.nextValue()];
  while (record.remaining > 0) operands.push(body.nextValue());
  const type = body.typeOrFail(elementPointerType(source, operandListOf(operands)));
  const instruction = body.create(OPCODES.getelementptr, type);
  for (const operand of operands) instruction._pushOperand(operand);
  instruction._secondType = source;
  instruction._flags = flags;
  return instruction;
}

export function readExtractElement(body: Body): InstructionNode {
  const vector = body.nextValue();
  const type = vector.type;
  if (type.kind !== 'vector') throw body.record.error(`extractelement needs a vector, not ${type}`);
  return body.createWith(OPCODES.extractelement, type.element, vector, body.nextValue());
}

export function readInsertElement(body: Body): InstructionNode {
  const vector = body.nextValue();
  const type = vector.type;
  if (type.kind !== 'vector') throw body.record.error(`insertelement needs a vector, not ${type}`);
  return body.createWith(OPCODES.insertelement, type, vector, body.nextValueOf(type.element), body.nextValue());
}

export function readShuffle(body: Body): InstructionNode {
  const left = body.nextValue();
  const right = body.nextValueOf(left.type);
  const mask = body.nextValue();
  const type = body.typeOrFail(vectorResultType('shufflevector', operandListOf([left, right, mask])));
  return body.createWith(OPCODES.shufflevector, type, left, right, mask);
}

function nextIndices({ record }: Body): number[] {
  const indices = new Array<number>(record.remaining);
  for (let i = 0; i < indices.length; i++) indices[i] = record.next() >>> 0;
  return indices;
}

export function readExtractValue(body: Body): InstructionNode {
  const aggregate = body.nextValue();
  const indices = nextIndices(body);
  const type = body.typeOrFail(indexedMemberType(aggregate.type, indices));
  const instruction = body.createWith(OPCODES.extractvalue, type, aggregate);
  instruction._detail = indices;
  return instruction;
}

export function readInsertValue(body: Body): InstructionNode {
  const aggregate = body.nextValue();
  const instruction = body.createWith(OPCODES.insertvalue, aggregate.type, aggregate, body.nextValue());
  instruction._detail = nextIndices(body);
  return instruction;
}
