/** The bits of floats. Compiled code holds every float as a JavaScript number that its own format can represent. */

const single = new Float32Array(1);
const singleWord = new Int32Array(single.buffer);
const double = new Float64Array(1);
const doubleWords = new Int32Array(double.buffer);

/**
 * Widening a signalling NaN makes it quiet, which would change bits that a kernel only passes through a float. So a bit
 * that no `float` has remembers it, until arithmetic rounds that bit away.
 */
const WAS_SIGNALLING = 1;
const QUIET = 1 << 22;

export function floatToBits(value: number): number {
  single[0] = value;
  return value !== value && (lowWordOf(value) & WAS_SIGNALLING) !== 0 ? singleWord[0] & ~QUIET : singleWord[0];
}

export function floatFromBits(bits: number): number {
  singleWord[0] = bits;
  const value = single[0];
  return value !== value && (bits & QUIET) === 0
    ? doubleFromWords(lowWordOf(value) | WAS_SIGNALLING, highWordOf(value))
    : value;
}

export function lowWordOf(value: number): number {
  double[0] = value;
  return doubleWords[0];
}

export function highWordOf(value: number): number {
  double[0] = value;
  return doubleWords[1];
}

export function doubleFromWords(low: number, high: number): number {
  doubleWords[0] = low;
  doubleWords[1] = high;
  return double[0];
}

/** Rounds to `precision` bits, ties to even, in a format whose normal numbers are from 2^least to below 2^limit. */
function roundToFormat(value: number, precision: number, least: number, limit: number): number {
  const exponent = ((highWordOf(value) >> 20) & 0x7ff) - 1023;
  if (exponent >= limit) return value !== value ? Math.fround(value) : value * Infinity;
  // The sum has the format's spacing, so the addition does the rounding.
  const shifter = doubleFromWords(0, (Math.max(exponent, least) + 53 - precision + 1023) << 20);
  const magnitude = Math.abs(value) + shifter - shifter;
  const rounded = magnitude < doubleFromWords(0, (limit + 1023) << 20) ? magnitude : Infinity;
  return highWordOf(value) < 0 ? -rounded : rounded;
}

/** The nearest `half`. */
export function roundToHalf(value: number): number {
  return roundToFormat(value, 11, -14, 16);
}

const LEAST_NORMAL_FLOAT = 2 ** -126;

/** A `float`, or a zero of its sign if it is subnormal. */
export function flushFloat(value: number): number {
  return Math.abs(value) < LEAST_NORMAL_FLOAT ? value * 0 : value;
}

export function roundToBfloat(value: number): number {
  return roundToFormat(value, 8, -126, 128);
}

/** The bits of the nearest `half`. */
export function halfToBits(value: number): number {
  const rounded = value !== value ? value : roundToHalf(value);
  const bits = floatToBits(rounded);
  const sign = (bits >>> 16) & 0x8000;
  const exponent = ((bits >> 23) & 0xff) - 127;
  if (exponent < -14) return sign | (Math.abs(rounded) * 2 ** 24);
  return sign | (Math.min(exponent + 15, 31) << 10) | ((bits >> 13) & 0x3ff || (value !== value ? 0x200 : 0));
}

/** The `half` in the low 16 bits. */
export function halfFromBits(bits: number): number {
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 0x3ff;
  if (exponent === 0) return (bits & 0x8000 ? -fraction : fraction) * 2 ** -24;
  return floatFromBits(((bits & 0x8000) << 16) | ((exponent === 31 ? 255 : exponent + 112) << 23) | (fraction << 13));
}

export function bfloatToBits(value: number): number {
  return floatToBits(value) >>> 16;
}

export function bfloatFromBits(bits: number): number {
  return floatFromBits(bits << 16);
}
