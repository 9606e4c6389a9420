/** What DXIL's conversions, and its other operations on mixed types, compute. Each has one signature, so it reads its operands without asking their types. */
import { convertFloatBits, floatFromNumber, floatToNumber } from '@gpuir/ir-core';

type TypeName = 'i16' | 'i32' | 'i64' | 'half' | 'float' | 'double';

/** A conversion, and the types that it is declared with. */
export interface Conversion {
  /** The operands after the opcode. */
  readonly takes: readonly TypeName[];
  /** The result, or its fields. */
  readonly gives: readonly TypeName[];
  compute(operands: readonly bigint[]): bigint | readonly bigint[] | undefined;
}

const SMALLEST_NORMAL_FLOAT = 2 ** -126;

function bitcast(from: TypeName, to: TypeName): Conversion {
  return { takes: [from], gives: [to], compute: ([bits]) => bits };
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
  return { takes: ['double'], gives: ['i32'], compute };
}

/** GPUs multiply and add in half or in single precision, so there is a result only where every step is exact. */
function dotOfHalves([sum, ...halves]: readonly bigint[]): bigint | undefined {
  const [ax, ay, bx, by] = halves.map((bits) => floatToNumber('half', bits));
  const isExactIn = (format: 'half' | 'float', value: number): boolean =>
    Number.isFinite(value) && floatToNumber(format, floatFromNumber(format, value)) === value;
  const [start, x, y] = [floatToNumber('float', sum), ax * bx, ay * by];
  const isNormal = start === 0 || Math.abs(start) >= SMALLEST_NORMAL_FLOAT;
  const isExact =
    [x, y, x + y].every((value) => isExactIn('half', value)) &&
    [start + x, start + y, start + (x + y)].every((value) => isExactIn('float', value));
  return isNormal && isExact ? floatFromNumber('float', start + (x + y)) : undefined;
}

/** By the operation's name. */
export const CONVERSIONS: Readonly<Record<string, Conversion>> = {
  MakeDouble: { takes: ['i32', 'i32'], gives: ['double'], compute: ([low, high]) => (high << 32n) | low },
  SplitDouble: { takes: ['double'], gives: ['i32', 'i32'], compute: ([bits]) => [bits, bits >> 32n] },
  BitcastI16toF16: bitcast('i16', 'half'),
  BitcastF16toI16: bitcast('half', 'i16'),
  BitcastI32toF32: bitcast('i32', 'float'),
  BitcastF32toI32: bitcast('float', 'i32'),
  BitcastI64toF64: bitcast('i64', 'double'),
  BitcastF64toI64: bitcast('double', 'i64'),
  LegacyF32ToF16: { takes: ['float'], gives: ['i32'], compute: floatToHalf },
  LegacyF16ToF32: { takes: ['i32'], gives: ['float'], compute: halfToFloat },
  LegacyDoubleToFloat: { takes: ['double'], gives: ['float'], compute: doubleToFloat },
  Dot2AddHalf: { takes: ['float', 'half', 'half', 'half', 'half'], gives: ['float'], compute: dotOfHalves },
  LegacyDoubleToSInt32: doubleToInteger(-(2 ** 31)),
  LegacyDoubleToUInt32: doubleToInteger(0),
};
