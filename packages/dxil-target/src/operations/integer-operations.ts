/** What DXIL's integer operations compute. */

/**
 * From unsigned operands that are all `bits` wide: the result, or each field of a struct result, which the caller
 * wraps to its width. Undefined if DXIL does not determine it.
 */
export type IntegerOperation = (operands: readonly bigint[], bits: number) => bigint | readonly bigint[] | undefined;

const NOT_FOUND = -1n;

/** Most significant first. */
function digitsOf(value: bigint, bits: number): string {
  return value.toString(2).padStart(bits, '0');
}

/** Counts from the top, unlike HLSL's `firstbithigh`, which DXC lowers to this and a subtraction. */
function firstFromTop(digit: '0' | '1', value: bigint, bits: number): bigint {
  return BigInt(digitsOf(value, bits).indexOf(digit));
}

/** Only the low bits of a width or an offset count, so a width of 32 is a width of 0. */
function masked(amount: bigint, bits: number): bigint {
  return amount & BigInt(bits - 1);
}

/** A field that runs past the top ends there. */
function fieldExtraction(extend: (bits: number, field: bigint) => bigint): IntegerOperation {
  return ([width, offset, value], bits) => {
    const start = masked(offset, bits);
    return extend(Math.min(Number(masked(width, bits)), bits - Number(start)), value >> start);
  };
}

function insertField([width, offset, value, replaced]: readonly bigint[], bits: number): bigint {
  const start = masked(offset, bits);
  const mask = ((1n << masked(width, bits)) - 1n) << start;
  return ((value << start) & mask) | (replaced & ~mask);
}

/** Folds `term` over the four pairs of bytes. */
function sumOverBytes(a: bigint, b: bigint, term: (a: bigint, b: bigint) => bigint): bigint {
  return [0n, 8n, 16n, 24n].reduce((sum, shift) => sum + term((a >> shift) & 0xffn, (b >> shift) & 0xffn), 0n);
}

/** Bytes of the reference that are 0 are skipped. A sum that overflows may wrap or saturate. */
function maskedSumOfDifferences([reference, source, accumulator]: readonly bigint[], bits: number): bigint | undefined {
  const sum = accumulator + sumOverBytes(reference, source, (a, b) => (a === 0n ? 0n : a > b ? a - b : b - a));
  return bits === 32 && sum < 2n ** 32n ? sum : undefined;
}

function highAndLow(product: bigint, bits: number): bigint[] {
  return [product >> BigInt(bits), product];
}

/** By the operation's name. */
export const INTEGER_OPERATIONS: Readonly<Record<string, IntegerOperation>> = {
  Bfrev: ([x], bits) => BigInt(`0b${[...digitsOf(x, bits)].reverse().join('')}`),
  Countbits: ([x], bits) => BigInt(digitsOf(x, bits).replaceAll('0', '').length),
  FirstbitLo: ([x], bits) => (x === 0n ? NOT_FOUND : BigInt(bits - 1 - digitsOf(x, bits).lastIndexOf('1'))),
  FirstbitHi: ([x], bits) => firstFromTop('1', x, bits),
  FirstbitSHi: ([x], bits) => firstFromTop(BigInt.asIntN(bits, x) < 0n ? '0' : '1', x, bits),
  IMax: ([a, b], bits) => (BigInt.asIntN(bits, a) > BigInt.asIntN(bits, b) ? a : b),
  IMin: ([a, b], bits) => (BigInt.asIntN(bits, a) < BigInt.asIntN(bits, b) ? a : b),
  UMax: ([a, b]) => (a > b ? a : b),
  UMin: ([a, b]) => (a < b ? a : b),
  UDiv: ([a, b]) => (b === 0n ? [-1n, -1n] : [a / b, a % b]),
  IMul: ([a, b], bits) => highAndLow(BigInt.asIntN(bits, a) * BigInt.asIntN(bits, b), bits),
  UMul: ([a, b], bits) => highAndLow(a * b, bits),
  UAddc: ([a, b], bits) => [a + b, (a + b) >> BigInt(bits)],
  USubb: ([a, b]) => [a - b, BigInt(a < b)],
  IMad: ([a, b, c]) => a * b + c,
  UMad: ([a, b, c]) => a * b + c,
  Msad: maskedSumOfDifferences,
  Ibfe: fieldExtraction(BigInt.asIntN),
  Ubfe: fieldExtraction(BigInt.asUintN),
  Bfi: insertField,
  Dot4AddI8Packed: ([sum, a, b]) => sum + sumOverBytes(a, b, (x, y) => BigInt.asIntN(8, x) * BigInt.asIntN(8, y)),
  Dot4AddU8Packed: ([sum, a, b]) => sum + sumOverBytes(a, b, (x, y) => x * y),
};
