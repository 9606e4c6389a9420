/** Bounds on an integer that follow from the one instruction that makes it. */
import type { Value } from '@gpuir/ir-core';
import { numberTypeOf } from '../arithmetic/scalar.js';
import { integerOf } from './patterns.js';

function widthOf(value: Value): number {
  return numberTypeOf(value.type)!.bits;
}

/** A number that the value never exceeds when read as unsigned, if one below all ones is known. */
export function unsignedLimitOf(value: Value): bigint | undefined {
  if (value.kind !== 'instruction') return undefined;
  const opcode = value.opcode;
  if (opcode === 'zext') return BigInt.asUintN(widthOf(value.value), -1n);
  if (opcode !== 'and' && opcode !== 'urem' && opcode !== 'udiv' && opcode !== 'lshr') return undefined;
  const constant = integerOf(value.right);
  if (opcode === 'and') return constant ?? integerOf(value.left);
  if (constant === undefined || constant === 0n) return undefined;
  if (opcode === 'urem') return constant - 1n;
  const greatest = BigInt.asUintN(widthOf(value), -1n);
  return opcode === 'udiv' ? greatest / constant : greatest >> constant;
}

/** The least and the greatest that the value may be. */
export function boundsOf(value: Value, isSigned: boolean): [least: bigint, greatest: bigint] {
  const limit = unsignedLimitOf(value);
  const bits = widthOf(value);
  if (!isSigned) return [0n, limit ?? BigInt.asUintN(bits, -1n)];
  if (limit !== undefined && BigInt.asIntN(bits, limit) >= 0n) return [0n, limit];
  const isExtended = value.kind === 'instruction' && value.opcode === 'sext';
  const end = 1n << BigInt((isExtended ? widthOf(value.value) : bits) - 1);
  return [-end, end - 1n];
}
