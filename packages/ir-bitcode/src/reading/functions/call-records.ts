/** Reads `call`, `invoke` and `callbr`, and the operand bundles that come before them. */
import type { AttributeList, BasicBlock, FunctionType, Value } from '@gpuir/ir-core';
import { type CallDetail, FLAG_BITS, type InstructionNode, type OpcodeInfo, OPCODES } from '@gpuir/ir-core/internal';
import { BUNDLED_METADATA, CallBits, INVOKE_HAS_TYPE } from '../../records/instruction-fields.js';
import { decodeFlags } from '../../records/operation-codes.js';
import type { Body } from './body.js';

const CONVENTION = 1023;
const KNOWN_BITS =
  CallBits.Tail | (CONVENTION << 1) | CallBits.MustTail | CallBits.HasType | CallBits.NoTail | CallBits.HasFlags;
const NONE: readonly never[] = [];

export function readBundle(body: Body): void {
  const { record, context } = body;
  const tag = record.nextIn(context.bundleTags, 'bundle tag');
  const inputs: Value[] = [];
  while (record.remaining > 0) {
    const isMetadata = record.at(record.cursor) === BUNDLED_METADATA;
    if (isMetadata) record.next();
    inputs.push(isMetadata ? body.nextValueOf(context.module.types.metadata) : body.nextValue());
  }
  body.bundles.push({ tag, inputs });
}

export function readCall(body: Body): InstructionNode {
  const { record } = body;
  const attributes = body.context.attributes(record.next());
  const bits = nextBits(body, KNOWN_BITS, CallBits.HasType);
  let flags = bits & CallBits.HasFlags ? decodeFlags(record, OPCODES.call, record.next()) : 0;
  if (bits & CallBits.MustTail) flags |= FLAG_BITS.musttail;
  else if (bits & CallBits.NoTail) flags |= FLAG_BITS.notail;
  else if (bits & CallBits.Tail) flags |= FLAG_BITS.tail;
  const call = finishCall(body, OPCODES.call, attributes, (bits >> 1) & CONVENTION, NONE);
  call._flags = flags;
  return call;
}

export function readInvoke(body: Body): InstructionNode {
  const attributes = body.context.attributes(body.record.next());
  const bits = nextBits(body, CONVENTION | INVOKE_HAS_TYPE, INVOKE_HAS_TYPE);
  return finishCall(body, OPCODES.invoke, attributes, bits & CONVENTION, [body.nextBlock(), body.nextBlock()]);
}

export function readCallBranch(body: Body): InstructionNode {
  const attributes = body.context.attributes(body.record.next());
  const bits = nextBits(body, (CONVENTION << 1) | CallBits.HasType, CallBits.HasType);
  const destinations = [body.nextBlock()];
  for (let count = body.record.next() >>> 0; count > 0; count--) destinations.push(body.nextBlock());
  return finishCall(body, OPCODES.callbr, attributes, (bits >> 1) & CONVENTION, destinations);
}

function nextBits({ record }: Body, known: number, hasType: number): number {
  const bits = record.next();
  if (bits & ~known || !(bits & hasType)) throw record.unknown(`form ${bits >>> 0} of a call`);
  return bits;
}

function finishCall(
  body: Body,
  info: OpcodeInfo,
  list: AttributeList,
  convention: number,
  destinations: readonly BasicBlock[],
): InstructionNode {
  const typeId = body.record.next();
  const type = body.context.type(typeId);
  const attributes = body.context.withPointees(list, typeId);
  if (type.kind !== 'function') throw body.record.error(`cannot call a value of type ${type}`);
  const callee = body.nextValue();
  const call = body.create(info, type.returnType);
  readArguments(body, call, type);
  const argumentCount = call._operandCount;
  const bundles = body.bundles.length === 0 ? NONE : takeBundles(body, call);
  for (let i = 0; i < destinations.length; i++) call._pushOperand(destinations[i]);
  call._pushOperand(callee);
  call._secondType = type;
  call._detail = { callingConvention: body.context.callingConvention(convention), attributes, argumentCount, bundles };
  return call;
}

function readArguments(body: Body, call: InstructionNode, { parameters, variadic }: FunctionType): void {
  for (let i = 0; i < parameters.length; i++) {
    const type = parameters[i];
    call._pushOperand(type.kind === 'label' ? body.nextBlock() : body.nextValueOf(type));
  }
  if (variadic) while (body.record.remaining > 0) call._pushOperand(body.nextValue());
}

function takeBundles(body: Body, call: InstructionNode): CallDetail['bundles'] {
  const { bundles } = body;
  body.bundles = [];
  for (const { inputs } of bundles) for (const input of inputs) call._pushOperand(input);
  return bundles.map(({ tag, inputs }) => ({ tag, count: inputs.length }));
}
