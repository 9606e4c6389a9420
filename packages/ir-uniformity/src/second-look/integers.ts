/** Exact arithmetic on integers of any size. */

export const least = (...values: bigint[]): bigint => values.reduce((a, b) => (b < a ? b : a));
export const greatest = (...values: bigint[]): bigint => values.reduce((a, b) => (b > a ? b : a));

/** Never negative. That of no values but 0 is 0. */
export function gcd(...values: bigint[]): bigint {
  return values.reduce((a, b) => {
    while (b !== 0n) [a, b] = [b, a % b];
    return a < 0n ? -a : a;
  }, 0n);
}

/** Rounds toward minus infinity. `divisor` is positive. */
export function floorDivide(value: bigint, divisor: bigint): bigint {
  return value / divisor - (value % divisor < 0n ? 1n : 0n);
}

/** The first number that a signed integer of this width cannot hold. */
export const signedLimit = (bits: number): bigint => 1n << BigInt(bits - 1);

export const isPowerOfTwo = (value: bigint): boolean => value > 0n && (value & (value - 1n)) === 0n;
