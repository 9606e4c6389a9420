/** Makes the constants that have no operands. */
import type { FloatType, IntegerType, Type } from '../types/type.js';
import { requireByteString } from '../values/byte-strings.js';
import { HashTable } from '../module/hash-table.js';
import type { Module } from '../module/module.js';
import { type Constant, type ConstantFloat, type ConstantInt, type ConstantKeyword, ConstantNode } from './constant.js';
import { floatFromNumber } from './float-formats.js';

const LARGEST_EXACT = BigInt(Number.MAX_SAFE_INTEGER);

function intern(kind: ConstantNode['kind'], type: Type, key: number | string, data: bigint | string | null): unknown {
  const table = (type._constants ??= new Map());
  let node = table.get(key);
  if (node === undefined) table.set(key, (node = new ConstantNode(kind, type, data)));
  return node;
}

/** V8 hashes only the low word of a bigint, so wide numbers that differ above it would collide: key by text. */
function keyOf(value: bigint): number | string {
  return value <= LARGEST_EXACT && -value <= LARGEST_EXACT ? Number(value) : value.toString(32);
}

/** An integer. `value` is wrapped to the type's width, so -1 is all ones. */
export function constantInt(type: IntegerType, value: number | bigint | boolean): ConstantInt {
  const known = typeof value === 'number' && (value | 0) === value ? findShortInteger(type, value | 0) : undefined;
  return known ?? internInteger(type, BigInt(value));
}

function findShortInteger(type: IntegerType, value: number): ConstantInt | undefined {
  const table = (type._shortIntegers ??= new HashTable(3));
  const slot = table.first(value);
  return slot < 0 ? undefined : (table.itemAt(slot) as unknown as ConstantInt);
}

function internInteger(type: IntegerType, value: bigint): ConstantInt {
  const signed = BigInt.asIntN(type.bits, value);
  const number = Number(signed);
  if ((number | 0) !== number)
    return intern('int', type, keyOf(signed), BigInt.asUintN(type.bits, signed)) as ConstantInt;
  const known = findShortInteger(type, number | 0);
  if (known !== undefined) return known;
  const node = new ConstantNode('int', type, BigInt.asUintN(type.bits, signed));
  return type._shortIntegers!.add(number | 0, node) as unknown as ConstantInt;
}

/** The floating-point number with exactly these bits. */
export function constantFloatFromBits(type: FloatType, bits: bigint): ConstantFloat {
  const wrapped = BigInt.asUintN(type.bits, bits);
  return intern('float', type, keyOf(wrapped), wrapped) as ConstantFloat;
}

/** The floating-point number nearest to `value`, ties to even. */
export function constantFloat(type: FloatType, value: number): ConstantFloat {
  return constantFloatFromBits(type, floatFromNumber(type.format, value));
}

function keyword(kind: ConstantKeyword['kind'], type: Type): ConstantKeyword {
  const index = kind === 'undef' ? 0 : kind === 'poison' ? 1 : 2;
  return ((type._keywords ??= [null, null, null])[index] ??= new ConstantNode(
    kind,
    type,
    null,
  ) as unknown as ConstantKeyword);
}

/** `undef`. */
export function undef(type: Type): ConstantKeyword {
  return keyword('undef', type);
}

/** `poison`, or `undef` in a dialect that cannot write `poison`. Undef is always a valid stand-in. */
export function poison(type: Type): ConstantKeyword {
  return keyword(type.types.module.dialect.poison ? 'poison' : 'undef', type);
}

/** Zero of any type: `0`, `0.0`, `null`, `none` or `zeroinitializer`. It costs the same for a type of any size. */
export function nullValue(type: Type): Constant {
  if (type.kind === 'integer') return constantInt(type, 0);
  if (type.kind === 'float') return constantFloatFromBits(type, 0n);
  return keyword(type.kind === 'pointer' ? 'null' : type.kind === 'token' ? 'none' : 'zero', type);
}

/** An array of `i8` that holds a byte string. No terminator is added. */
export function constantString(module: Module, bytes: string): Constant {
  requireByteString(bytes);
  const type = module.types.array(module.types.i8, bytes.length);

  return bytes.charCodeAt(0) > 0 || /[^\0]/.test(bytes)
    ? (intern('string', type, bytes, bytes) as Constant)
    : nullValue(type);
}
