/** What LLVM leaves open in a floating-point result: which NaN it is, and whatever fast-math flags allow. */
import { floatToNumber, type FloatType } from '@gpuir/ir-core';
import type { Machine } from '../machine/machine.js';
import { allOnes, bitsOf, isNan, type Lane, nanMaskOf, Pointer, Undecided } from '../values/datum.js';
import type { Flags } from './arithmetic.js';

/** How much of IEEE 754 an operation's result is tied to. */
export interface Latitude {
  /** It only moves bits, so a NaN keeps its payload. */
  readonly keepsNans: boolean;
  /** It is `+`, `-`, `*` or `/`, which round nothing when all their numbers are short. */
  readonly isBasic: boolean;
  readonly mayRound: boolean;
}

export function latitudeOf(operation: string, flags: Flags): Latitude {
  return {
    keepsNans: ['fneg', 'select', 'fabs', 'copysign'].includes(operation),
    isBasic: ['fadd', 'fsub', 'fmul', 'fdiv', 'fneg', 'select', 'fmuladd'].includes(operation),
    mayRound: flags.mayRound || operation === 'fmuladd',
  };
}

/** Opens up `result` as far as the operation allows. `operands` are those that have the same type. */
export function loosen(
  result: Lane,
  operands: readonly Lane[],
  type: FloatType,
  flags: Flags,
  latitude: Latitude,
  machine: Machine,
): Lane {
  if (machine.outcomes === 'strict' || result === 'poison' || result instanceof Pointer) return result;
  if (latitude.mayRound || flags.hasFlag('nsz')) {
    const numbers = [result, ...operands].map((lane) =>
      typeof lane === 'bigint' ? floatToNumber(type.format, lane) : NaN,
    );
    const isExact = !latitude.mayRound || (latitude.isBasic && type.bits >= 32 && numbers.every(isShort));
    if (!isExact || (flags.hasFlag('nsz') && numbers.includes(0))) {
      machine.tookLiberty = true;
      if (machine.blursFastMath) return new Undecided(bitsOf(result), allOnes(type.bits));
    }
  }
  const isOpenNan =
    machine.outcomes === 'every' && !latitude.keepsNans && typeof result === 'bigint' && isNan(result, type);
  return isOpenNan ? new Undecided(result, nanMaskOf(type)) : result;
}

/** Sums and products of such numbers are exact in `float`, so no order of evaluation can change them. */
function isShort(value: number): boolean {
  return Math.abs(value) < 1024 && Number.isInteger(value * 16);
}
