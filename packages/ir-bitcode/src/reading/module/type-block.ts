/** Reads the table of types. A first pass finds what must be known before any type can be made. */
import { limits, type StructType, type Type } from '@gpuir/ir-core';
import { findDeepestStruct, isValidAs } from '@gpuir/ir-core/internal';
import { type Bitstream, type Block, END_BLOCK } from '../../bitstream/bitstream.js';
import { TypeCode, SIMPLE_TYPE_CODES } from '../../records/record-codes.js';
import type { ModuleContext } from './module-context.js';

const SIMPLE_TYPES = new Map<number, keyof typeof SIMPLE_TYPE_CODES>(
  Object.entries(SIMPLE_TYPE_CODES).map(([name, code]) => [code, name as keyof typeof SIMPLE_TYPE_CODES]),
);

export interface TypeSurvey {
  /** Undefined if there is no pointer type. */
  opaquePointers: boolean | undefined;
  /** The identified structs by number, which other types may name before they are defined. '' is no name. */
  readonly structNames: Map<number, string>;
}

export function surveyTypes(stream: Bitstream, block: Block | undefined): TypeSurvey {
  const survey: TypeSurvey = { opaquePointers: undefined, structNames: new Map() };
  if (block === undefined) return survey;
  stream.enter(block);
  for (let code, id = 0, name = ''; (code = stream.nextRecord()) !== END_BLOCK;) {
    if (code === TypeCode.Name) name = stream.record.nextString();
    if (code === TypeCode.Name || code === TypeCode.Count) continue;
    if (code === TypeCode.Pointer || code === TypeCode.OpaquePointer)
      survey.opaquePointers ||= code === TypeCode.OpaquePointer;
    if (code === TypeCode.IdentifiedStruct || code === TypeCode.Opaque) survey.structNames.set(id, name);
    if (code === TypeCode.IdentifiedStruct || code === TypeCode.Opaque || code === TypeCode.Target) name = '';
    id++;
  }
  return survey;
}

/** `structNames` gives each identified struct its name, or its number if it has none. */
export function readTypes(
  context: ModuleContext,
  block: Block,
  structNames: ReadonlyMap<number, string | number>,
): void {
  const { stream, record, types } = context;
  const table = context.module.types;
  for (const [id, name] of structNames) {
    if (table.getStruct(name) !== undefined) throw record.error(`two types are named ${table.getStruct(name)}`);
    table._structs.push((types[id] = table._identifiedStruct(name)));
    context.hasStruct[id] = true;
  }
  stream.enter(block);
  for (let code, id = 0, name = ''; (code = stream.nextRecord()) !== END_BLOCK;) {
    if (code === TypeCode.Name) name = record.nextString();
    if (code === TypeCode.Name || code === TypeCode.Count) continue;
    const mentions = context.structMentions;
    const type = readType(context, code, id, name);
    context.hasStruct[id] = context.structMentions > mentions;
    record.finish('a type');
    if (type._depth > limits.nesting) throw record.error(`types nest more than ${limits.nesting} deep`);
    types[id++] = type;
  }
  const deepest = findDeepestStruct(table._structs);
  if (deepest !== undefined && deepest.depth > limits.nesting) {
    throw record.error(`${deepest.type} nests more than ${limits.nesting} deep`);
  }
}

function readType(context: ModuleContext, code: number, id: number, name: string): Type {
  const { record } = context;
  const table = context.module.types;
  switch (code) {
    case TypeCode.Integer:
    case TypeCode.Byte: {
      const bits = record.next();
      if (bits < 1 || bits > limits.integerWidth) throw record.error(`there is no integer type of ${bits >>> 0} bits`);
      return code === TypeCode.Byte ? table.byte(bits) : table.integer(bits);
    }
    case TypeCode.Pointer: {
      const pointee = nextPart(context, 'pointee');
      context.pointees.set(id, pointee);
      return table.pointer(pointee, context.addressSpace(record.optional()));
    }
    case TypeCode.OpaquePointer:
      return table._opaquePointer(context.addressSpace(record.next()));
    case TypeCode.Array: {
      const length = record.nextBig();
      return table.array(nextPart(context, 'array element'), length);
    }
    case TypeCode.Vector: {
      const length = record.nextBig();
      if (length < 1n || length >= 2n ** 32n) throw record.error(`there is no vector of ${length} elements`);
      return table.vector(nextPart(context, 'vector element'), Number(length), record.optional() !== 0);
    }
    case TypeCode.Function: {
      const variadic = record.next() !== 0;
      if (context.module.dialect.opaquePointers && context.pointees.size > 0) {
        context.parameterIds.set(id, record.low.slice(2, record.length));
      }
      return table.function(nextPart(context, 'result'), nextParts(context, 'parameter'), variadic);
    }
    case TypeCode.LiteralStruct:
    case TypeCode.IdentifiedStruct: {
      const packed = record.next() !== 0;
      const fields = nextParts(context, 'struct field');
      if (code === TypeCode.LiteralStruct) return table.struct(fields, packed);
      return Object.assign(context.type(id) as StructType, { fields, packed, opaque: false });
    }
    case TypeCode.Opaque:
      record.optional();
      return context.type(id);
    case TypeCode.Target: {
      context.allocate(name.length);
      const parameters = nextParts(context, undefined, record.next());
      const integers = Array.from({ length: record.remaining }, () => record.next() >>> 0);
      return table.target(name, parameters, integers);
    }
    default:
      if (!SIMPLE_TYPES.has(code)) throw record.unknown(`type record ${code}`);
      return table[SIMPLE_TYPES.get(code)!];
  }
}

type Role = Parameters<typeof isValidAs>[0];

function nextPart(context: ModuleContext, role: Role | undefined): Type {
  const type = context.nextType();
  if (role !== undefined && !isValidAs(role, type)) throw context.record.error(`${type} is not a valid ${role}`);
  // A type holds its own text, which can double with each record.
  context.allocate(type._text.length);
  return type;
}

function nextParts(context: ModuleContext, role: Role | undefined, count = context.record.remaining): Type[] {
  const parts: Type[] = [];
  while (parts.length < count >>> 0) parts.push(nextPart(context, role));
  return parts;
}
