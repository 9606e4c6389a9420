/** Turns the types in the table of operations into a module's own, and declares the `dx.types` structs among them. */
import { type Module, scalarTypeOf, type StructType, type Type, withShapeOf } from '@gpuir/ir-core';
import { readFlags } from '../shader/flags.js';
import type { FixedStruct, OperandType, Overload } from './rows/row.js';

/** A pointer is `i8*`. */
const FIXED_STRUCTS: Readonly<Record<FixedStruct, readonly ('i1' | 'i8' | 'i32' | 'float' | 'pointer')[]>> = {
  Handle: ['pointer'],
  HitObject: ['pointer'],
  NodeHandle: ['pointer'],
  NodeRecordHandle: ['pointer'],
  ResBind: ['i32', 'i32', 'i32', 'i8'],
  ResourceProperties: ['i32', 'i32'],
  NodeInfo: ['i32', 'i32'],
  NodeRecordInfo: ['i32', 'i32'],
  Dimensions: ['i32', 'i32', 'i32', 'i32'],
  SamplePos: ['float', 'float'],
  twoi32: ['i32', 'i32'],
  splitdouble: ['i32', 'i32'],
  i32c: ['i32', 'i1'],
  fouri32: ['i32', 'i32', 'i32', 'i32'],
};

/** The address space of group-shared memory. */
export const GROUP_SHARED = 3;

function struct(module: Module, name: string, fields: readonly Type[]): StructType {
  return module.types.getStruct(`dx.types.${name}`) ?? module.types.addStruct(`dx.types.${name}`, fields);
}

export function fixedStruct(module: Module, name: FixedStruct): StructType {
  const { types } = module;
  const fields = FIXED_STRUCTS[name].map((field) => (field === 'pointer' ? types.pointer(types.i8) : types[field]));
  return struct(module, name, fields);
}

/** The type, given the operation's overloads. */
export function resolveType(module: Module, type: OperandType, overloads: readonly Type[]): Type {
  const { types } = module;
  const [first] = overloads;
  const repeated = (count: number): Type[] => new Array<Type>(count).fill(first);
  switch (type) {
    case 'void':
    case 'i1':
    case 'i8':
    case 'i16':
    case 'i32':
    case 'i64':
    case 'half':
    case 'float':
    case 'double':
      return types[type];
    case 'T':
    case 'T1':
    case 'T2':
    case 'T3':
      return overloads[Number(type.slice(1))];
    case 'floatPointer':
      return types.pointer(types.float);
    case 'groupPointerToT1':
      return types.pointer(overloads[1], GROUP_SHARED);
    case 'twoInts':
      return types.vector(types.i32, 2);
    case 'boolsLikeT':
      return withShapeOf(first, types.i1);
    case 'intsLikeT':
      return withShapeOf(first, types.i32);
    case 'elementOfT':
      return scalarTypeOf(first);
    case 'nineOfT':
      return types.vector(first, 9);
    case 'fourOfT':
      return struct(module, `four${suffixOf(first)}`, repeated(4));
    case 'ResRet':
      return struct(module, `ResRet.${suffixOf(first)}`, [...repeated(first.kind === 'vector' ? 1 : 4), types.i32]);
    case 'CBufRet': {
      // A register holds 16 bytes, and a 16-bit number takes 4 of them unless it is native.
      const bits = first.kind === 'integer' || first.kind === 'float' ? first.bits : 32;
      const count = bits === 64 ? 2 : bits === 16 && readFlags(module).has('NativeLowPrecision') ? 8 : 4;
      return struct(module, `CBufRet.${suffixOf(first)}${count === 8 ? '.8' : ''}`, repeated(count));
    }
    default:
      return fixedStruct(module, type);
  }
}

/** How a function's name spells an overload: `f32`, `v4i16`, `struct.Payload`. */
export function suffixOf(type: Type): string {
  if (type.kind === 'pointer' && type.pointee !== undefined) return suffixOf(type.pointee);
  if (type.kind === 'vector') return `v${type.length}${suffixOf(type.element)}`;
  if (type.kind === 'struct') return String(type.name).replace(/^dx\.types\.LinAlgMatrix/, 'm');
  return type.kind === 'float' ? `f${type.bits}` : type.toString();
}

/** Whether the type is one of those overloads. A vector must be of one of the scalars, if any is listed. */
export function isAmong(type: Type, overloads: readonly Overload[]): boolean {
  if (type.kind === 'vector') {
    return overloads.includes('vector') && (overloads.length === 1 || isAmong(type.element, overloads));
  }
  const isStruct = (type.kind === 'pointer' ? type.pointee : type)?.kind === 'struct';
  return overloads.some((overload) => overload === (isStruct ? 'struct' : type.toString()));
}
