/** The steps of 64-bit arithmetic that are too long to write in line. A number is two signed 32-bit words. */

const WORD = 2 ** 32;

/** The high word of the unsigned product. */
export function multiplyHigh(left: number, right: number): number {
  const [leftLow, leftHigh, rightLow, rightHigh] = [left & 0xffff, left >>> 16, right & 0xffff, right >>> 16];
  const middle = leftHigh * rightLow + (Math.imul(leftLow, rightLow) >>> 16);
  return (leftHigh * rightHigh + (middle >>> 16) + ((leftLow * rightHigh + (middle & 0xffff)) >>> 16)) | 0;
}

export function toBigInt(low: number, high: number): bigint {
  return (BigInt(high >>> 0) << 32n) | BigInt(low >>> 0);
}

export function lowOfBigInt(value: bigint): number {
  return Number(BigInt.asIntN(32, value));
}

export function highOfBigInt(value: bigint): number {
  return Number(BigInt.asIntN(32, value >> 32n));
}

/** The high word of an integer that a double holds. */
export function highOfNumber(value: number): number {
  return Math.floor(value / WORD) | 0;
}

/** The nearest double. */
export function toNumber(low: number, high: number, isSigned: boolean): number {
  return (isSigned ? high : high >>> 0) * WORD + (low >>> 0);
}

/** A double that rounds to any narrower format as the integer itself would: the bits it drops count as one. */
export function toStickyNumber(low: number, high: number, isSigned: boolean): number {
  const isExact = Math.abs(isSigned ? high : high >>> 0) < 2 ** 21 || (low & 0xfff) === 0;
  return toNumber(isExact ? low : (low & ~0xfff) | 0x800, high, isSigned);
}

let lastHigh = 0;

/** The high word of the last result of `divide`. */
export function highOfDivision(): number {
  return lastHigh;
}

/** The low word of the quotient or the remainder. The divisor is not zero. */
export function divide(
  low: number,
  high: number,
  byLow: number,
  byHigh: number,
  isSigned: boolean,
  wantsRemainder: boolean,
): number {
  const left = toNumber(low, high, isSigned);
  const right = toNumber(byLow, byHigh, isSigned);
  if (Math.abs(left) < 2 ** 52 && Math.abs(right) < 2 ** 52) {
    const quotient = Math.trunc(left / right);
    const result = wantsRemainder ? left - quotient * right : quotient;
    lastHigh = highOfNumber(result);
    return result | 0;
  }
  const [dividend, divisor] = [toBigInt(low, high), toBigInt(byLow, byHigh)].map((bits) =>
    isSigned ? BigInt.asIntN(64, bits) : bits,
  );
  const result = wantsRemainder ? dividend % divisor : dividend / divisor;
  lastHigh = highOfBigInt(result);
  return lowOfBigInt(result);
}
