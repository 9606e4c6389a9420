/** Reads the instructions that touch memory. */
import type { AtomicOrdering, Value } from '@gpuir/ir-core';
import {
  ATOMIC_OPERATIONS,
  type AtomicDetail,
  FLAG_BITS,
  type InstructionNode,
  isValidAs,
  OPCODES,
  ORDERINGS,
} from '@gpuir/ir-core/internal';
import { AllocaBits } from '../../records/instruction-fields.js';
import type { Body } from './body.js';

export function readAlloca(body: Body): InstructionNode {
  const { record, context } = body;
  const { types, dataLayout } = context.module;
  const typeId = record.next();
  const countType = context.nextType();
  // Unlike other operands, the count has its absolute number.
  const count = body.values.ofType(record.next(), countType);
  const bits = record.next();
  if (bits >>> 0 >= AllocaBits.End) throw record.unknown(`flags ${bits >>> 0} of alloca`);
  const allocated = bits & AllocaBits.HasValueType ? context.type(typeId) : context.pointee(typeId);
  if (!isValidAs('pointee', allocated) && !context.module.dialect.opaquePointers) {
    throw record.error(`cannot allocate ${allocated}`);
  }
  const addressSpace = context.addressSpace(record.optional(dataLayout.allocaAddressSpace));
  const alloca = body.create(OPCODES.alloca, types.pointer(allocated, addressSpace));
  if (count.kind !== 'int' || countType !== types.i32 || count.unsigned !== 1n) alloca._pushOperand(count);
  alloca._secondType = allocated;
  alloca._alignment = context.alignment((bits & 31) | ((bits >> 8) << 5));
  if (bits & AllocaBits.InAlloca) alloca._flags |= FLAG_BITS.inalloca;
  if (bits & AllocaBits.SwiftError) alloca._flags |= FLAG_BITS.swifterror;
  return alloca;
}

function nextOrdering({ record }: Body): AtomicOrdering {
  const code = record.next();
  if (ORDERINGS[code - 1] === undefined) throw record.unknown(`atomic ordering ${code >>> 0}`);
  return ORDERINGS[code - 1];
}

/** An ordering and a scope, and for `cmpxchg` a second ordering. */
function nextAtomicDetail(body: Body, operation?: string, mayFail = false): AtomicDetail {
  const ordering = nextOrdering(body);
  const syncScope = body.record.nextIn(body.context.syncScopes, 'synchronization scope');
  const failureOrdering = mayFail ? nextOrdering(body) : undefined;
  const scopeIsKeyword = syncScope !== '' && body.context.release < 5;
  return { ordering, failureOrdering, operation, syncScope, scopeIsKeyword };
}

function nextVolatile({ record }: Body): number {
  return record.next() === 0 ? 0 : FLAG_BITS.volatile;
}

function withAccess(body: Body, access: InstructionNode): InstructionNode {
  access._alignment = body.context.alignment(body.record.next());
  access._flags = nextVolatile(body);
  return access;
}

function withOrdering(body: Body, instruction: InstructionNode): InstructionNode {
  instruction._detail = nextAtomicDetail(body);
  return instruction;
}

export function readLoad(body: Body): InstructionNode {
  const pointer = body.nextValue();
  return withAccess(body, body.createWith(OPCODES.load, body.context.nextType(), pointer));
}

export function readStore(body: Body): InstructionNode {
  const pointer = body.nextValue();
  return withAccess(body, body.createWith(OPCODES.store, body.void, body.nextValue(), pointer));
}

export function readAtomicLoad(body: Body): InstructionNode {
  return withOrdering(body, readLoad(body));
}

export function readAtomicStore(body: Body): InstructionNode {
  return withOrdering(body, readStore(body));
}

export function readFence(body: Body): InstructionNode {
  return withOrdering(body, body.create(OPCODES.fence, body.void));
}

export function readCompareExchange(body: Body): InstructionNode {
  const { record, context } = body;
  const { types } = context.module;
  const pointer = body.nextValue();
  const expected = body.nextValue();
  const value = body.nextValueOf(expected.type);
  const result = types.struct([expected.type, types.i1]);
  const instruction = body.createWith(OPCODES.cmpxchg, result, pointer, expected, value);
  instruction._flags = nextVolatile(body);
  instruction._detail = nextAtomicDetail(body, undefined, true);
  if (record.next() !== 0) instruction._flags |= FLAG_BITS.weak;
  instruction._alignment = context.alignment(record.optional());
  return instruction;
}

export function readAtomicUpdate(body: Body): InstructionNode {
  return finishAtomicUpdate(body, body.nextValue(), body.nextValue());
}

/** Before LLVM 13 the value had no type of its own. Read as opaque, only a value defined earlier has one. */
export function readTypedPointerAtomicUpdate(body: Body): InstructionNode {
  const pointer = body.nextValue();
  const pointee = pointer.type.kind === 'pointer' ? pointer.type.pointee : undefined;
  const value = pointee ? body.nextValueOf(pointee) : body.values.defined((body.base - body.record.next()) | 0);
  return finishAtomicUpdate(body, pointer, value);
}

function finishAtomicUpdate(body: Body, pointer: Value, value: Value): InstructionNode {
  const instruction = body.createWith(OPCODES.atomicrmw, value.type, pointer, value);
  const operation = body.record.nextIn(ATOMIC_OPERATIONS, 'atomicrmw operation');
  instruction._flags = nextVolatile(body);
  instruction._detail = nextAtomicDetail(body, operation);
  instruction._alignment = body.context.alignment(body.record.optional());
  return instruction;
}

export function readVariadicArgument(body: Body): InstructionNode {
  const list = body.nextValueOf(body.context.nextType());
  return body.createWith(OPCODES.va_arg, body.context.nextType(), list);
}
