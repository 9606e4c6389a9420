/** Reads the floating-point literals of LLVM 23: `0.1`, `0x1.8p3`, `+inf`, `-qnan`, `+snan(0x1)` and `f0x3C00`. */
import type { FloatFormat } from '../types/type.js';
import { infinityOf, type Layout, LAYOUTS, nearestMagnitude, withIntegerBit } from './float-formats.js';

/** No format reaches this power of ten or of two, and the work grows with it. */
const LARGEST_EXPONENT = 20_000;

/** How many bits each format has. */
export const FLOAT_WIDTHS: Readonly<Record<FloatFormat, number>> = {
  half: 16,
  bfloat: 16,
  float: 32,
  double: 64,
  x86_fp80: 80,
  fp128: 128,
  ppc_fp128: 128,
};

/** The bits of the nearest value, ties to even, or else what is wrong with the literal. */
export function floatFromLiteral(format: FloatFormat, text: string): bigint | string {
  if (text.startsWith('f0x')) {
    const digits = FLOAT_WIDTHS[format] / 4;
    return text.length - 3 === digits ? BigInt(text.slice(1)) : `the bits of a ${format} take ${digits} digits`;
  }
  const layout = LAYOUTS[format === 'ppc_fp128' ? 'double' : format];
  const unsigned = text.replace(/^[-+]/, '');
  const isNumber = /^\d/.test(unsigned);
  const magnitude = isNumber ? nearestNumber(layout, unsigned) : specialValue(layout, unsigned);
  if (magnitude === undefined) return `${text} is out of the range of ${format}`;
  // A pair of doubles holds more than the first of them can, so anything that it rounds must be given by its bits.
  if (format === 'ppc_fp128' && isNumber && !fitsInDouble(unsigned))
    return `write this ${format} by its bits, with f0x`;
  const sign = text[0] === '-' ? 1n << BigInt(layout.exponentBits + layout.fractionBits) : 0n;
  return withIntegerBit(format, sign | magnitude);
}

function fitsInDouble(text: string): boolean {
  const wide = nearestNumber(LAYOUTS.fp128, text);
  return wide !== undefined && BigInt.asUintN(LAYOUTS.fp128.fractionBits - LAYOUTS.double.fractionBits, wide) === 0n;
}

function specialValue(layout: Layout, text: string): bigint | undefined {
  const quietBit = 1n << BigInt(layout.fractionBits - 1);
  if (text === 'inf' || text === 'qnan') return infinityOf(layout) | (text === 'qnan' ? quietBit : 0n);
  const payload = BigInt(text.slice(text.indexOf('(') + 1, -1));
  const isSignalling = text[0] === 's';
  if (payload >= quietBit || (isSignalling && payload === 0n)) return undefined;
  return infinityOf(layout) | payload | (isSignalling ? 0n : quietBit);
}

/** Undefined if it overflows, or underflows to zero. */
function nearestNumber(layout: Layout, text: string): bigint | undefined {
  const isHex = text.startsWith('0x');
  const [mantissa, power = '0'] = text.split(isHex ? /p/i : /e/i);
  const [whole, fraction] = mantissa.split('.');
  const digits = BigInt(whole + fraction);
  const exponent = Number(power) - fraction.length * (isHex ? 4 : 1);
  if (digits === 0n) return 0n;
  if (Math.abs(exponent) > LARGEST_EXPONENT) return undefined;
  const magnitude = isHex ? nearestMagnitude(layout, digits, exponent) : nearestDecimal(layout, digits, exponent);
  return magnitude === 0n || magnitude === infinityOf(layout) ? undefined : magnitude;
}

function nearestDecimal(layout: Layout, digits: bigint, exponent: number): bigint {
  const power = 10n ** BigInt(Math.abs(exponent));
  if (exponent >= 0) return nearestMagnitude(layout, digits * power, 0);
  // The quotient gets more bits than the format keeps, and a last one that says whether anything was left over.
  const extra = power.toString(2).length + layout.fractionBits + 3;
  const scaled = digits << BigInt(extra);
  return nearestMagnitude(layout, ((scaled / power) << 1n) | (scaled % power === 0n ? 0n : 1n), -extra - 1);
}
