/** Converts between JavaScript numbers and the bits of each floating-point type. */
import type { FloatFormat } from '../types/type.js';

export interface Layout {
  readonly exponentBits: number;
  readonly fractionBits: number;
}

/** x87's format is here without its explicit integer bit, which `withoutIntegerBit` takes out. */
export const LAYOUTS: Record<Exclude<FloatFormat, 'ppc_fp128'>, Layout> = {
  half: { exponentBits: 5, fractionBits: 10 },
  bfloat: { exponentBits: 8, fractionBits: 7 },
  float: { exponentBits: 8, fractionBits: 23 },
  double: { exponentBits: 11, fractionBits: 52 },
  x86_fp80: { exponentBits: 15, fractionBits: 63 },
  fp128: { exponentBits: 15, fractionBits: 112 },
};

const scratch = new DataView(new ArrayBuffer(8));

/** The number that these bits stand for: exact up to `double`, else the nearest. */
export function floatToNumber(format: FloatFormat, bits: bigint): number {
  if (format === 'float') {
    scratch.setUint32(0, Number(bits));
    return scratch.getFloat32(0);
  }
  // Adding a low half of zero would turn -0 into 0.
  if (format === 'ppc_fp128') return floatToNumber('double', bits) + (floatToNumber('double', bits >> 64n) || -0);
  scratch.setBigUint64(0, format === 'double' ? bits : convertFloatBits(format, 'double', bits));
  return scratch.getFloat64(0);
}

/** The bits of the value of that format nearest to `value`, ties to even. Any NaN gives the default quiet one. */
export function floatFromNumber(format: FloatFormat, value: number): bigint {
  if (format === 'float' && !Number.isNaN(value)) {
    scratch.setFloat32(0, value);
    return BigInt(scratch.getUint32(0));
  }
  scratch.setFloat64(0, value);
  const bits = Number.isNaN(value) ? 0x7ff8000000000000n : scratch.getBigUint64(0);
  return format === 'double' || format === 'ppc_fp128' ? bits : convertFloatBits('double', format, bits);
}

/** Rounds to nearest, ties to even. A NaN keeps its sign and the top of its payload, and is not made quiet. */
export function convertFloatBits(from: keyof typeof LAYOUTS, to: keyof typeof LAYOUTS, bits: bigint): bigint {
  if (from === 'float' ? to === 'double' : from === 'double' && to === 'float') {
    // The hardware does all but NaNs, whose bits it may change.
    const value = floatToNumber(from, bits);
    if (!Number.isNaN(value)) return floatFromNumber(to, value);
  }
  return withIntegerBit(to, convert(LAYOUTS[from], LAYOUTS[to], withoutIntegerBit(from, bits)));
}

export function withoutIntegerBit(format: FloatFormat, bits: bigint): bigint {
  return format === 'x86_fp80' ? ((bits >> 64n) << 63n) | BigInt.asUintN(63, bits) : bits;
}

export function withIntegerBit(format: FloatFormat, bits: bigint): bigint {
  if (format !== 'x86_fp80') return bits;
  const integerBit = BigInt.asUintN(15, bits >> 63n) === 0n ? 0n : 1n << 63n;
  return ((bits >> 63n) << 64n) | integerBit | BigInt.asUintN(63, bits);
}

function convert(from: Layout, to: Layout, bits: bigint): bigint {
  const fraction = BigInt.asUintN(from.fractionBits, bits);
  const exponent = Number(BigInt.asUintN(from.exponentBits, bits >> BigInt(from.fractionBits)));
  const sign = (bits >> BigInt(from.exponentBits + from.fractionBits)) << BigInt(to.exponentBits + to.fractionBits);
  if (exponent === 2 ** from.exponentBits - 1) {
    const payload = fraction << BigInt(to.fractionBits - from.fractionBits);
    return sign | infinityOf(to) | (fraction !== 0n && payload === 0n ? 1n << BigInt(to.fractionBits - 1) : payload);
  }
  const significand = exponent === 0 ? fraction : fraction | (1n << BigInt(from.fractionBits));
  return sign | nearestMagnitude(to, significand, Math.max(exponent, 1) - biasOf(from) - from.fractionBits);
}

/** The bits, without a sign, of the number nearest to `significand * 2^scale`. */
export function nearestMagnitude(to: Layout, significand: bigint, scale: number): bigint {
  if (significand === 0n) return 0n;
  // The leading bit gives the exponent, unless the result is subnormal.
  const newExponent = Math.max(scale + significand.toString(2).length - 1 + biasOf(to), 1);
  const rounded = shiftRightToEven(significand, newExponent - biasOf(to) - to.fractionBits - scale);
  // The leading bit of `rounded` adds one to the exponent field, and so does a carry out of rounding.
  const magnitude = (BigInt(newExponent - 1) << BigInt(to.fractionBits)) + rounded;
  return magnitude < infinityOf(to) ? magnitude : infinityOf(to);
}

export function infinityOf({ exponentBits, fractionBits }: Layout): bigint {
  return BigInt(2 ** exponentBits - 1) << BigInt(fractionBits);
}

export function biasOf(layout: Layout): number {
  return 2 ** (layout.exponentBits - 1) - 1;
}

function shiftRightToEven(value: bigint, count: number): bigint {
  const kept = value >> BigInt(count);
  if (count <= 0) return kept;
  const dropped = BigInt.asUintN(count, value);
  const half = 1n << BigInt(count - 1);
  return dropped > half || (dropped === half && (kept & 1n) === 1n) ? kept + 1n : kept;
}
