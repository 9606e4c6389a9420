/** Small pieces of arithmetic that the expansions of intrinsics share. Each works on scalars and on vectors. */
import {
  type Builder,
  type Constant,
  constantFloat,
  constantInt,
  constantSplat,
  type Flag,
  type FloatFormat,
  type FloatType,
  type Instruction,
  type IntegerPredicate,
  type IntegerType,
  scalarTypeOf,
  type Type,
  type Value,
  withShapeOf,
} from '@gpuir/ir-core';

/** The width of a number, or of each lane of a vector. */
export function widthOf(type: Type): number {
  return (scalarTypeOf(type) as IntegerType | FloatType).bits;
}

/** This number in every lane of `type`. */
export function number(type: Type, value: number | bigint): Constant {
  const scalar = scalarTypeOf(type) as IntegerType | FloatType;
  const lane = scalar.kind === 'integer' ? constantInt(scalar, value) : constantFloat(scalar, Number(value));
  return type.kind === 'vector' ? constantSplat(type, lane) : lane;
}

/** The integer with only its sign bit set. */
export function signBit(type: Type): bigint {
  return 1n << BigInt(widthOf(type) - 1);
}

/** `left` if the predicate holds, and else `right`. */
export function choose(builder: Builder, predicate: IntegerPredicate, left: Value, right: Value): Value {
  return builder.select(builder.icmp(predicate, left, right), left, right);
}

/** An integer as one of another width. */
export function resize(builder: Builder, value: Value, type: Type, extension: 'sext' | 'zext'): Value {
  if (value.type === type) return value;
  return builder.cast(widthOf(value.type) > widthOf(type) ? 'trunc' : extension, value, type);
}

/** The bits of a floating-point value. */
export function bitsOf(builder: Builder, value: Value): Value {
  const { type } = value;
  return builder.cast('bitcast', value, withShapeOf(type, type.types.integer(widthOf(type))));
}

/** The fields of one of IEEE 754's formats. */
export interface FloatFields {
  readonly fractionBits: number;
  readonly bias: number;
  /** The bits of infinity, which are also the mask of the exponent. */
  readonly infinity: bigint;
}

const FRACTION_BITS: Readonly<Partial<Record<FloatFormat, number>>> = {
  half: 10,
  bfloat: 7,
  float: 23,
  double: 52,
  fp128: 112,
};

/** Undefined for the formats of x86 and PowerPC, which are laid out otherwise. */
export function floatFieldsOf(type: Type): FloatFields | undefined {
  const { format, bits } = scalarTypeOf(type) as FloatType;
  const fractionBits = FRACTION_BITS[format];
  if (fractionBits === undefined) return undefined;
  const largest = 2 ** (bits - 1 - fractionBits) - 1;
  return { fractionBits, bias: largest >> 1, infinity: BigInt(largest) << BigInt(fractionBits) };
}

/** `otherwise`, unless the two are equal: then the one that has a sign is the least, so that -0 is below +0. */
export function orderZeros(
  builder: Builder,
  wanted: 'least' | 'greatest',
  left: Value,
  right: Value,
  otherwise: Value,
): Value {
  const merged = builder.binary(wanted === 'least' ? 'or' : 'and', bitsOf(builder, left), bitsOf(builder, right));
  return builder.select(builder.fcmp('oeq', left, right), builder.cast('bitcast', merged, left.type), otherwise);
}

/** The fast-math flags of an instruction, to hand on to what stands for it. */
export function fastMathOf(instruction: Instruction): Flag[] {
  return instruction.flags().filter((flag) => flag !== 'tail' && flag !== 'musttail' && flag !== 'notail');
}
