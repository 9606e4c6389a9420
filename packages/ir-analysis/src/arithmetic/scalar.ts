/** The values that exact arithmetic works on. Every number is its unsigned bits, floats included. */
import type { Flag, FloatType, IntegerType, Type } from '@gpuir/ir-core';

/** One number as its unsigned bits, or poison. */
export type Scalar = bigint | 'poison';

/** The type of one number. */
export type NumberType = IntegerType | FloatType;

/** Whatever carries an operation's flags: an instruction, or a constant expression. */
export interface Flagged {
  hasFlag(flag: Flag): boolean;
}

export const NO_FLAGS: Flagged = { hasFlag: () => false };

export function truth(condition: boolean): bigint {
  return condition ? 1n : 0n;
}

/** How many bits it takes to write a number that is not negative. */
export function bitLength(value: bigint): number {
  if (value <= 0xffffffffn) return 32 - Math.clz32(Number(value));
  const digits = value.toString(16);
  return (digits.length - 1) * 4 + 32 - Math.clz32(parseInt(digits[0], 16));
}

/** The type itself or that of its lanes, if that is a number. */
export function numberTypeOf(type: Type): NumberType | undefined {
  const scalar = type.kind === 'vector' ? type.element : type;
  return scalar.kind === 'integer' || scalar.kind === 'float' ? scalar : undefined;
}
