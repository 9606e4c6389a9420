/** Floats of any width to decimal text and back, exactly: JavaScript's own conversions stop at a double. */
import type { FloatType } from '@gpuir/ir-core';
import { allOnes, FRACTION_BITS, nanMaskOf } from './datum.js';

/** A number that is not negative. */
export interface Ratio {
  readonly numerator: bigint;
  readonly denominator: bigint;
}

/** x87 stores the leading bit that the other formats imply. */
function fieldsOf(type: FloatType): { fractionBits: number; exponentShift: number; bias: number } {
  const fractionBits = FRACTION_BITS[type.format];
  const exponentShift = fractionBits + Number(type.format === 'x86_fp80');
  return { fractionBits, exponentShift, bias: 2 ** (type.bits - exponentShift - 2) - 1 };
}

function timesPower({ numerator, denominator }: Ratio, base: bigint, exponent: number): Ratio {
  const power = base ** BigInt(Math.abs(exponent));
  return exponent < 0 ? { numerator, denominator: denominator * power } : { numerator: numerator * power, denominator };
}

/** To the nearest integer, with ties to even. */
function rounded({ numerator, denominator }: Ratio): bigint {
  const [quotient, twiceRest] = [numerator / denominator, (numerator % denominator) * 2n];
  return twiceRest > denominator || (twiceRest === denominator && quotient % 2n === 1n) ? quotient + 1n : quotient;
}

/** The whole part of the logarithm of a number that is not zero. */
function logarithmOf(value: Ratio, base: 2 | 10): number {
  const estimate = value.numerator.toString(base).length - value.denominator.toString(base).length;
  const { numerator, denominator } = timesPower(value, BigInt(base), -estimate);
  return numerator < denominator ? estimate - 1 : estimate;
}

/** The magnitude of a float in an IEEE format. Undefined for an infinity or a NaN. */
export function exactValueOf(type: FloatType, bits: bigint): Ratio | undefined {
  if ((bits | nanMaskOf(type)) === allOnes(type.bits)) return undefined;
  const { fractionBits, exponentShift, bias } = fieldsOf(type);
  const field = Number(BigInt.asUintN(type.bits - 1, bits) >> BigInt(exponentShift));
  const numerator = BigInt.asUintN(fractionBits, bits) | (field === 0 ? 0n : 1n << BigInt(fractionBits));
  return timesPower({ numerator, denominator: 1n }, 2n, Math.max(field, 1) - bias - fractionBits);
}

/** The bits of the float that is nearest to text such as `-1.5e3`. Undefined unless it is a decimal number. */
export function floatFromDecimal(type: FloatType, text: string): bigint | undefined {
  const match = /^([-+]?)(?=\.?\d)(\d*)\.?(\d*)(?:e([-+]?\d{1,5}))?$/i.exec(text);
  if (match === null || type.format === 'ppc_fp128') return undefined;
  const [, sign, whole, fraction, exponent = '0'] = match;
  const value = timesPower(
    { numerator: BigInt(whole + fraction), denominator: 1n },
    10n,
    Number(exponent) - fraction.length,
  );
  const { fractionBits, exponentShift, bias } = fieldsOf(type);
  const top = value.numerator === 0n ? 1 - bias : Math.max(logarithmOf(value, 2), 1 - bias);
  const significand = rounded(timesPower(value, 2n, fractionBits - top));
  // The leading bit adds one to the exponent field, and a carry out of the rounding adds another.
  const field = Math.min(top + bias - 1 + Number(significand >> BigInt(fractionBits)), 2 * bias + 1);
  const stored = field > 2 * bias ? 0n : BigInt.asUintN(fractionBits, significand);
  const leadingBit = exponentShift > fractionBits && field > 0 ? 1n << BigInt(fractionBits) : 0n;
  return (
    (BigInt(sign === '-') << BigInt(type.bits - 1)) | (BigInt(field) << BigInt(exponentShift)) | leadingBit | stored
  );
}

/** As C's `%e`, `%f` or `%g`, which `letter` names. */
export function decimalOf(value: Ratio, letter: string, precision: number, keepsPoint: boolean): string {
  const scaled = (places: number): bigint => rounded(timesPower(value, 10n, places));
  const withPoint = (digits: bigint, places: number): string => {
    const text = String(digits).padStart(places + 1, '0');
    const number = `${text.slice(0, text.length - places)}.${text.slice(text.length - places)}`;
    return keepsPoint ? number : number.replace(letter === 'g' ? /\.?0*$/ : /\.$/, '');
  };
  if (letter === 'f') return withPoint(scaled(precision), precision);
  const places = letter === 'g' ? Math.max(precision - 1, 0) : precision;
  let exponent = value.numerator === 0n ? 0 : logarithmOf(value, 10);
  if (String(scaled(places - exponent)).length > places + 1) exponent++;
  const digits = scaled(places - exponent);
  if (letter === 'g' && exponent >= -4 && exponent <= places) return withPoint(digits, places - exponent);
  return `${withPoint(digits, places)}e${exponent < 0 ? '-' : '+'}${String(Math.abs(exponent)).padStart(2, '0')}`;
}
