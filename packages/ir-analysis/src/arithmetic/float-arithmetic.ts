/**
 * IEEE 754 arithmetic in any binary format. Each operation works out the exact result and rounds it once, so
 * nothing depends on the host. A NaN result is the first NaN operand made quiet, or else the default NaN.
 */
import type { FloatPredicate } from '@gpuir/ir-core';
import { type Encoding, type Exact, type Rounding, shiftRounding } from './float-encoding.js';
import { bitLength, truth } from './scalar.js';

/** The NaN that an operation on these numbers passes on, if one of them is a NaN. */
export function passedNaN(format: Encoding, first: bigint, second = 0n, third = 0n): bigint | undefined {
  const nan = format.isNaN(first) ? first : format.isNaN(second) ? second : format.isNaN(third) ? third : undefined;
  return nan === undefined ? undefined : nan | format.quietBit;
}

/** The significand with its sign, in units of `2^exponent`. */
function scaledTo(exponent: number, value: Exact): bigint {
  return (value.negative ? -value.significand : value.significand) << BigInt(value.exponent - exponent);
}

function exactSum(left: Exact, right: Exact): Exact {
  const exponent = Math.min(left.exponent, right.exponent);
  const sum = scaledTo(exponent, left) + scaledTo(exponent, right);
  const negative = sum === 0n ? left.negative && right.negative : sum < 0n;
  return { negative, significand: sum < 0n ? -sum : sum, exponent };
}

function exactProduct(left: Exact, right: Exact): Exact {
  return {
    negative: left.negative !== right.negative,
    significand: left.significand * right.significand,
    exponent: left.exponent + right.exponent,
  };
}

export function add(format: Encoding, left: bigint, right: bigint): bigint {
  if (format.isFinite(left) && format.isFinite(right)) {
    return format.round(exactSum(format.decode(left), format.decode(right)));
  }
  const cancels = (left ^ right) === format.signBit;
  return passedNaN(format, left, right) ?? (cancels ? format.nan : format.isFinite(left) ? right : left);
}

export function subtract(format: Encoding, left: bigint, right: bigint): bigint {
  return passedNaN(format, left, right) ?? add(format, left, right ^ format.signBit);
}

export function multiply(format: Encoding, left: bigint, right: bigint): bigint {
  if (format.isFinite(left) && format.isFinite(right)) {
    return format.round(exactProduct(format.decode(left), format.decode(right)));
  }
  const infinity = format.withSign(format.isNegative(left ^ right), format.infinity);
  return passedNaN(format, left, right) ?? (format.isZero(left) || format.isZero(right) ? format.nan : infinity);
}

export function divide(format: Encoding, left: bigint, right: bigint): bigint {
  const nan = passedNaN(format, left, right);
  if (nan !== undefined) return nan;
  const negative = format.isNegative(left ^ right);
  if (format.isInfinite(right)) return format.isInfinite(left) ? format.nan : format.withSign(negative, 0n);
  if (format.isZero(right) && format.isZero(left)) return format.nan;
  if (format.isZero(right) || format.isInfinite(left)) return format.withSign(negative, format.infinity);
  const [dividend, divisor] = [format.decode(left), format.decode(right)];
  const extra = 2 * format.fractionBits + 4;
  const scaled = dividend.significand << BigInt(extra);
  const significand = (scaled / divisor.significand) | truth(scaled % divisor.significand !== 0n);
  return format.round({ negative, significand, exponent: dividend.exponent - divisor.exponent - extra });
}

/** C's `fmod`: exact, with the sign of the dividend. */
export function remainder(format: Encoding, left: bigint, right: bigint): bigint {
  const nan = passedNaN(format, left, right);
  if (nan !== undefined) return nan;
  if (format.isInfinite(left) || format.isZero(right)) return format.nan;
  if (format.isInfinite(right)) return left;
  const [dividend, divisor] = [format.decode(format.magnitude(left)), format.decode(right)];
  const exponent = Math.min(dividend.exponent, divisor.exponent);
  const significand = scaledTo(exponent, dividend) % scaledTo(exponent, divisor);
  return format.round({ negative: format.isNegative(left), significand, exponent });
}

export function fusedMultiplyAdd(format: Encoding, left: bigint, right: bigint, addend: bigint): bigint {
  const nan = passedNaN(format, left, right, addend);
  if (nan !== undefined) return nan;
  if (!format.isFinite(left) || !format.isFinite(right)) return add(format, multiply(format, left, right), addend);
  if (format.isInfinite(addend)) return addend;
  return format.round(exactSum(exactProduct(format.decode(left), format.decode(right)), format.decode(addend)));
}

/** The whole part of the square root, by Newton's method from above. */
export function integerSquareRoot(value: bigint): bigint {
  if (value === 0n) return 0n;
  let root = 1n << BigInt((bitLength(value) + 1) >> 1);
  for (let next = (root + value / root) >> 1n; next < root; next = (root + value / root) >> 1n) root = next;
  return root;
}

export function squareRoot(format: Encoding, bits: bigint): bigint {
  if (format.isZero(bits) || bits === format.infinity) return bits;
  if (format.isNaN(bits) || format.isNegative(bits)) return passedNaN(format, bits) ?? format.nan;
  const { significand, exponent } = format.decode(bits);
  const extra = 2 * format.fractionBits + 6 + (exponent & 1);
  const scaled = significand << BigInt(extra);
  const root = integerSquareRoot(scaled);
  const inexact = truth(root * root !== scaled);
  return format.round({ negative: false, significand: root | inexact, exponent: (exponent - extra) / 2 });
}

/** A finite number as an integer. `rounding` applies to its magnitude. */
export function toInteger(format: Encoding, bits: bigint, rounding: Rounding): bigint {
  const { negative, significand, exponent } = format.decode(bits);
  const magnitude = shiftRounding(significand, -exponent, rounding);
  return negative ? -magnitude : magnitude;
}

export function fromInteger(format: Encoding, value: bigint): bigint {
  return format.round({ negative: value < 0n, significand: value < 0n ? -value : value, exponent: 0 });
}

/** A whole number of the same format and sign. `rounding` applies to its magnitude. */
export function roundToIntegral(format: Encoding, bits: bigint, rounding: Rounding): bigint {
  if (!format.isFinite(bits)) return passedNaN(format, bits) ?? bits;
  return format.withSign(format.isNegative(bits), fromInteger(format, toInteger(format, bits, rounding)));
}

export function convert(from: Encoding, to: Encoding, bits: bigint): bigint {
  if (from.isFinite(bits)) return to.round(from.decode(bits));
  const payload = BigInt.asUintN(from.fractionBits, bits) << BigInt(to.fractionBits - from.fractionBits);
  return to.withSign(from.isNegative(bits), from.isNaN(bits) ? to.nan | payload : to.infinity);
}

/** The relations between two floats. A predicate is the set of those for which it holds. */
export const Relation = { equal: 1, greater: 2, less: 4, unordered: 8 } as const;

// prettier-ignore
export const FLOAT_OUTCOMES: Record<FloatPredicate, number> = {
  false: 0, oeq: 1, ogt: 2, oge: 3, olt: 4, ole: 5, one: 6, ord: 7,
  uno: 8, ueq: 9, ugt: 10, uge: 11, ult: 12, ule: 13, une: 14, true: 15,
};

export function relationOf(format: Encoding, left: bigint, right: bigint): number {
  if (format.isNaN(left) || format.isNaN(right)) return Relation.unordered;
  if (left === right || (format.isZero(left) && format.isZero(right))) return Relation.equal;
  return format.rank(left) < format.rank(right) ? Relation.less : Relation.greater;
}
