/** What DXIL's conversions compute. Each has one signature, so it reads its operands without asking their types. */
import { convertFloatBits, floatToNumber } from '@gpuir/ir-core';

/** A conversion, and the types that it is declared with. */
export interface Conversion {
  /** The operands after the opcode and then the result, or the fields of the result: `i32, i32 -> double`. */
  readonly signature: string;
  compute(operands: readonly bigint[]): bigint | readonly bigint[] | undefined;
}

const SMALLEST_NORMAL_FLOAT = 2 ** -126;

function bitcast(signature: string): Conversion {
  return { signature, compute: ([bits]) => bits };
}

/** GPUs round this in different ways, so only an exact conversion has one result. */
function floatToHalf([bits]: readonly bigint[]): bigint | undefined {
  const half = convertFloatBits('float', 'half', bits);
  return floatToNumber('half', half) === floatToNumber('float', bits) ? half : undefined;
}

function halfToFloat([word]: readonly bigint[]): bigint | undefined {
  const half = BigInt.asUintN(16, word);
  return Number.isNaN(floatToNumber('half', half)) ? undefined : convertFloatBits('half', 'float', half);
}

function doubleToFloat([bits]: readonly bigint[]): bigint | undefined {
  const size = Math.abs(floatToNumber('double', bits));
  return size === 0 || size >= SMALLEST_NORMAL_FLOAT ? convertFloatBits('double', 'float', bits) : undefined;
}

function doubleToInteger(least: number): Conversion {
  const compute = ([bits]: readonly bigint[]): bigint | undefined => {
    const whole = Math.trunc(floatToNumber('double', bits));
    return whole >= least && whole < least + 2 ** 32 ? BigInt(whole) : undefined;
  };
  return { signature: 'double -> i32', compute };
}

/** By the operation's name. */
export const CONVERSIONS: Readonly<Record<string, Conversion>> = {
  MakeDouble: { signature: 'i32, i32 -> double', compute: ([low, high]) => (high << 32n) | low },
  SplitDouble: { signature: 'double -> i32, i32', compute: ([bits]) => [bits, bits >> 32n] },
  BitcastI16toF16: bitcast('i16 -> half'),
  BitcastF16toI16: bitcast('half -> i16'),
  BitcastI32toF32: bitcast('i32 -> float'),
  BitcastF32toI32: bitcast('float -> i32'),
  BitcastI64toF64: bitcast('i64 -> double'),
  BitcastF64toI64: bitcast('double -> i64'),
  LegacyF32ToF16: { signature: 'float -> i32', compute: floatToHalf },
  LegacyF16ToF32: { signature: 'i32 -> float', compute: halfToFloat },
  LegacyDoubleToFloat: { signature: 'double -> float', compute: doubleToFloat },
  LegacyDoubleToSInt32: doubleToInteger(-(2 ** 31)),
  LegacyDoubleToUInt32: doubleToInteger(0),
};
