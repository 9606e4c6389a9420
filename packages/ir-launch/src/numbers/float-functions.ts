/** LLVM's float intrinsics on doubles, for those that JavaScript computes exactly or to the last place or two. */
import { doubleFromWords, highWordOf, lowWordOf } from './small-floats.js';

function roundToEven(x: number): number {
  const nearest = Math.round(x);
  return nearest - x === 0.5 && nearest % 2 !== 0 ? nearest - 1 : nearest;
}

function copySign(x: number, sign: number): number {
  return doubleFromWords(lowWordOf(x), (highWordOf(x) & 0x7fffffff) | (highWordOf(sign) & 0x80000000));
}

const least = (x: number, y: number): number => (x !== x ? y : y !== y ? x : Math.min(x, y));
const greatest = (x: number, y: number): number => (x !== x ? y : y !== y ? x : Math.max(x, y));
const power = (x: number, y: number): number => (x === 1 || (x === -1 && Math.abs(y) === Infinity) ? 1 : x ** y);

function scale(x: number, exponent: number): number {
  const clamped = Math.max(-3000, Math.min(3000, exponent));
  // In three steps, so that no factor overflows. Only the last can round, unless the result is zero anyway.
  const last = Math.max(-1022, Math.min(1022, clamped));
  const first = Math.trunc((clamped - last) / 2);
  return x * 2 ** first * 2 ** (clamped - last - first) * 2 ** last;
}

/** Those with an integer operand take it signed. */
export const FLOAT_FUNCTIONS: Readonly<Record<string, (x: number, y: number) => number>> = {
  fabs: Math.abs,
  copysign: copySign,
  canonicalize: (x) => x,
  sqrt: Math.sqrt,
  floor: Math.floor,
  ceil: Math.ceil,
  trunc: Math.trunc,
  round: (x) => (x < 0 ? -Math.round(-x) : Math.round(x)),
  roundeven: roundToEven,
  rint: roundToEven,
  nearbyint: roundToEven,
  minnum: least,
  maxnum: greatest,
  minimumnum: least,
  maximumnum: greatest,
  minimum: Math.min,
  maximum: Math.max,
  ldexp: scale,
  sin: Math.sin,
  cos: Math.cos,
  tan: Math.tan,
  asin: Math.asin,
  acos: Math.acos,
  atan: Math.atan,
  atan2: Math.atan2,
  sinh: Math.sinh,
  cosh: Math.cosh,
  tanh: Math.tanh,
  exp: Math.exp,
  exp2: (x) => (Number.isInteger(x) ? scale(1, x) : 2 ** x),
  exp10: (x) => 10 ** x,
  log: Math.log,
  log2: Math.log2,
  log10: Math.log10,
  pow: power,
  powi: power,
};

/** `x + y`, with the last bit set if the sum is not exact, so that rounding it again rounds only once. */
function addRoundingToOdd(x: number, y: number): number {
  const sum = x + y;
  const taken = sum - x;
  const error = x - (sum - taken) + (y - taken);
  if (error === 0 || error !== error) return sum;
  const low = lowWordOf(sum);
  if (low & 1) return sum;
  const grows = error > 0 === sum > 0;
  return doubleFromWords(grows ? low + 1 : low - 1, highWordOf(sum) - (!grows && low === 0 ? 1 : 0));
}

/** For formats whose products a double holds. The result is still to be rounded to the format. */
export function fuseNarrow(x: number, y: number, z: number): number {
  return addRoundingToOdd(x * y, z);
}

/** A fused multiply-add of floats. Rounding to a double first misleads only if that lies halfway between two floats. */
export function fuseFloats(x: number, y: number, z: number): number {
  const sum = x * y + z;
  const nearest = Math.fround(sum);
  const opposite = sum + (sum - nearest);
  return Math.fround(opposite) === opposite && opposite !== nearest ? Math.fround(fuseNarrow(x, y, z)) : nearest;
}

const isModerate = (x: number): boolean => Math.abs(x) < 1e120 && Math.abs(x) > 1e-120;

/** A fused multiply-add of doubles, or undefined where the exact product could overflow or underflow. */
export function fuseDoubles(x: number, y: number, z: number): number | undefined {
  if (x === 0 || y === 0 || (z === 0 && x * y !== 0)) return x * y + z;
  if (!isModerate(x) || !isModerate(y) || !isModerate(z)) return undefined;
  // Splitting each factor in halves gives the error of their product exactly.
  const xHigh = x * 134217729 - (x * 134217729 - x);
  const yHigh = y * 134217729 - (y * 134217729 - y);
  const product = x * y;
  const error = xHigh * yHigh - product + xHigh * (y - yHigh) + (x - xHigh) * yHigh + (x - xHigh) * (y - yHigh);
  const sum = z + product;
  const taken = sum - z;
  return sum + addRoundingToOdd(z - (sum - taken) + (product - taken), error);
}
