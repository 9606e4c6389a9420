/** Makes the constants that have no operands. */
import type { FloatType, IntegerType, Type } from '../types/type.js';
import { requireByteString } from '../values/byte-strings.js';
import type { Module } from '../module/module.js';
import { type Constant, type ConstantFloat, type ConstantInt, type ConstantKeyword, ConstantNode } from './constant.js';
import { floatFromNumber } from './float-formats.js';

const SMALL = 2 ** 30;

function intern(kind: ConstantNode['kind'], type: Type, key: number | string, data: bigint | string | null): unknown {
  const table = (type._constants ??= new Map());
  let node = table.get(key);
  if (node === undefined) table.set(key, (node = new ConstantNode(kind, type, data)));
  return node;
}

/** V8 hashes only the low word of a bigint, so wide numbers that differ above it would collide: key by text. */
function keyOf(value: bigint): number | string {
  return value > -SMALL && value < SMALL ? Number(value) : value.toString(32);
}

/** An integer. `value` is wrapped to the type's width, so -1 is all ones. */
export function constantInt(type: IntegerType, value: number | bigint | boolean): ConstantInt {
  const known = typeof value === 'number' ? type._constants?.get(value) : undefined;
  if (known !== undefined) return known as unknown as ConstantInt;
  const signed = BigInt.asIntN(type.bits, BigInt(value));
  const constant = intern('int', type, keyOf(signed), BigInt.asUintN(type.bits, signed));
  if (typeof value === 'number') type._constants!.set(value, constant as ConstantNode);
  return constant as ConstantInt;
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
  // The key is not one that `keyOf` or a string constant can have.
  return intern(kind, type, KEYWORD_KEYS[kind], null) as ConstantKeyword;
}

const KEYWORD_KEYS = { null: '#null', zero: '#zero', none: '#none', undef: '#undef', poison: '#poison' } as const;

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

  return /[^\0]/.test(bytes) ? (intern('string', type, `"${bytes}`, bytes) as Constant) : nullValue(type);
}
