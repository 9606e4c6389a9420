/** Takes the bits of a float apart into an exact number, and rounds an exact number back into bits. */
import type { FloatFormat, FloatType } from '@gpuir/ir-core';
import { bitLength } from './scalar.js';

/** A finite number: `significand * 2^exponent`. The sign is apart, so that zero has one. */
export interface Exact {
  readonly negative: boolean;
  readonly significand: bigint;
  readonly exponent: number;
}

/** One IEEE 754 binary format. */
export class Encoding {
  readonly signBit: bigint;
  readonly infinity: bigint;
  /** The default quiet NaN. */
  readonly nan: bigint;
  readonly one: bigint;
  /** The smallest normal number. */
  readonly leastNormal: bigint;
  readonly quietBit: bigint;
  /** x87 stores the leading bit that the other formats imply. For them this is zero. */
  private readonly integerBit: bigint;
  private readonly exponentShift: bigint;
  /** The exponent of a subnormal number's last place. */
  private readonly leastExponent: number;

  constructor(
    private readonly exponentBits: number,
    readonly fractionBits: number,
    storesIntegerBit = false,
  ) {
    const bias = 2 ** (exponentBits - 1) - 1;
    this.integerBit = storesIntegerBit ? 1n << BigInt(fractionBits) : 0n;
    this.exponentShift = BigInt(fractionBits + Number(storesIntegerBit));
    this.leastExponent = 1 - bias - fractionBits;
    this.signBit = 1n << (this.exponentShift + BigInt(exponentBits));
    this.quietBit = 1n << BigInt(fractionBits - 1);
    this.infinity = this.pack(2 ** exponentBits - 1, 0n);
    this.nan = this.infinity | this.quietBit;
    this.one = this.pack(bias, 0n);
    this.leastNormal = this.pack(1, 0n);
  }

  isNegative(bits: bigint): boolean {
    return bits >= this.signBit;
  }

  magnitude(bits: bigint): bigint {
    return bits >= this.signBit ? bits - this.signBit : bits;
  }

  withSign(negative: boolean, magnitude: bigint): bigint {
    return negative ? magnitude | this.signBit : magnitude;
  }

  isNaN(bits: bigint): boolean {
    return this.magnitude(bits) > this.infinity;
  }

  isInfinite(bits: bigint): boolean {
    return this.magnitude(bits) === this.infinity;
  }

  isFinite(bits: bigint): boolean {
    return this.magnitude(bits) < this.infinity;
  }

  isZero(bits: bigint): boolean {
    return bits === 0n || bits === this.signBit;
  }

  /** False for the patterns of x87 whose stored leading bit contradicts their exponent. */
  isCanonical(bits: bigint): boolean {
    if (this.integerBit === 0n) return true;
    return ((bits & this.integerBit) === 0n) === (this.magnitude(bits) >> this.exponentShift === 0n);
  }

  /** An integer that orders numbers as their values do, with -0 just below +0. */
  rank(bits: bigint): bigint {
    return bits >= this.signBit ? this.signBit - bits - 1n : bits;
  }

  /** The value of a finite number. */
  decode(bits: bigint): Exact {
    const field = Number(this.magnitude(bits) >> this.exponentShift);
    const fraction = BigInt.asUintN(this.fractionBits, bits);
    return {
      negative: this.isNegative(bits),
      significand: field === 0 ? fraction : fraction | (this.quietBit << 1n),
      exponent: Math.max(field - 1, 0) + this.leastExponent,
    };
  }

  /** The nearest number, ties to even. An inexact input needs two spare bits, the lower one set. */
  round({ negative, significand, exponent }: Exact): bigint {
    if (significand === 0n) return this.withSign(negative, 0n);
    const top = exponent + bitLength(significand);
    if (top < this.leastExponent) return this.withSign(negative, 0n);
    const lastPlace = Math.max(top - 1 - this.fractionBits, this.leastExponent);
    const rounded = shiftRounding(significand, lastPlace - exponent, 'even');
    // The leading bit adds one to the exponent field, and a carry out of the rounding adds another.
    const field = lastPlace - this.leastExponent + Number(rounded >> BigInt(this.fractionBits));
    if (field >= 2 ** this.exponentBits - 1) return this.withSign(negative, this.infinity);
    return this.withSign(negative, this.pack(field, BigInt.asUintN(this.fractionBits, rounded)));
  }

  private pack(field: number, fraction: bigint): bigint {
    return (BigInt(field) << this.exponentShift) | (field === 0 ? 0n : this.integerBit) | fraction;
  }
}

/** How a magnitude is rounded: towards zero, away from it, or to the nearest with ties to even or away. */
export type Rounding = 'down' | 'up' | 'even' | 'away';

/** `value / 2^count` as a whole number, for a value that is not negative. */
export function shiftRounding(value: bigint, count: number, rounding: Rounding): bigint {
  const kept = value >> BigInt(count);
  if (count <= 0 || rounding === 'down') return kept;
  const dropped = BigInt.asUintN(count, value);
  if (rounding === 'up') return dropped === 0n ? kept : kept + 1n;
  const half = 1n << BigInt(count - 1);
  return dropped > half || (dropped === half && (rounding === 'away' || (kept & 1n) === 1n)) ? kept + 1n : kept;
}

const ENCODINGS: Record<FloatFormat, Encoding | undefined> = {
  half: new Encoding(5, 10),
  bfloat: new Encoding(8, 7),
  float: new Encoding(8, 23),
  double: new Encoding(11, 52),
  x86_fp80: new Encoding(15, 63, true),
  fp128: new Encoding(15, 112),
  ppc_fp128: undefined,
};

/** The type's format, if arithmetic on these numbers of it is IEEE's. That of `ppc_fp128` never is. */
export function encodingOf(type: FloatType, first = 0n, second = 0n): Encoding | undefined {
  const encoding = ENCODINGS[type.format];
  return encoding?.isCanonical(first) && encoding.isCanonical(second) ? encoding : undefined;
}

/** Whether the number is not zero, but smaller than any normal one. Hardware may flush such a number to zero. */
export function isSubnormal(type: FloatType, bits: bigint): boolean {
  const encoding = ENCODINGS[type.format];
  return encoding !== undefined && !encoding.isZero(bits) && encoding.magnitude(bits) < encoding.leastNormal;
}
