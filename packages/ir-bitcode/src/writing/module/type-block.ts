/** Writes the table of types. */
import type { Type } from '@gpuir/ir-core';
import { type Abbreviation, array, char6, fixed, literal, vbr } from '../../bitstream/abbreviation.js';
import type { BitstreamWriter } from '../../bitstream/bitstream-writer.js';
import type { Fields } from '../../bitstream/fields.js';
import { BlockId } from '../../records/block-ids.js';
import { SIMPLE_TYPE_CODES, TypeCode } from '../../records/record-codes.js';
import type { TypeNumbers } from './type-numbers.js';

export function writeTypes(stream: BitstreamWriter, types: TypeNumbers): void {
  stream.enter(BlockId.Types, 4);
  const part = fixed(types.width);
  const flagAndParts = [fixed(1), array, part];
  const abbreviations: Abbreviation[][] = [];
  for (const [code, operands] of [
    [TypeCode.Pointer, [part, literal(0)]],
    [TypeCode.Function, flagAndParts],
    [TypeCode.LiteralStruct, flagAndParts],
    [TypeCode.Name, [array, char6]],
    [TypeCode.IdentifiedStruct, flagAndParts],
    [TypeCode.Array, [vbr(8), part]],
  ] as const) {
    abbreviations[code] = [stream.abbreviate(literal(code), ...operands)];
  }
  stream.fields.add(types.list.length);
  stream.record(TypeCode.Count);
  for (const type of types.list) {
    const name = type.kind === 'struct' || type.kind === 'target' ? type.name : undefined;
    if (typeof name === 'string') stream.stringRecord(TypeCode.Name, name, abbreviations[TypeCode.Name]);
    const code = encodeType(type, types, stream.fields);
    stream.record(code, abbreviations[code]);
  }
  stream.leave();
}

/** Fills in the fields, and returns the code. */
function encodeType(type: Type, types: TypeNumbers, fields: Fields): number {
  const numbers = (parts: readonly Type[]): number[] => parts.map((part) => types.of(part));
  switch (type.kind) {
    case 'integer':
    case 'byte':
      fields.add(type.bits);
      return type.kind === 'byte' ? TypeCode.Byte : TypeCode.Integer;
    case 'float':
      return SIMPLE_TYPE_CODES[type.format];
    case 'pointer':
      if (type.pointee !== undefined) fields.add(types.of(type.pointee));
      fields.add(type.addressSpace);
      return type.pointee === undefined ? TypeCode.OpaquePointer : TypeCode.Pointer;
    case 'array':
      // Past 2^53, only the text has the exact length.
      fields.addBig(BigInt(Number.isSafeInteger(type.length) ? type.length : /\d+/.exec(type._text)![0]));
      fields.add(types.of(type.element));
      return TypeCode.Array;
    case 'vector':
      fields.add(type.length).add(types.of(type.element));
      if (type.scalable) fields.add(1);
      return TypeCode.Vector;
    case 'function':
      fields.addAll([type.variadic, types.of(type.returnType)]).addAll(numbers(type.parameters));
      return TypeCode.Function;
    case 'struct':
      fields.add(Number(type.packed)).addAll(numbers(type.fields));
      return type.name === undefined
        ? TypeCode.LiteralStruct
        : type.opaque
          ? TypeCode.Opaque
          : TypeCode.IdentifiedStruct;
    case 'target':
      fields.add(type.parameters.length).addAll(numbers(type.parameters)).addAll(type.integers);
      return TypeCode.Target;
    default:
      return SIMPLE_TYPE_CODES[type.kind];
  }
}
