/**
 * What DXIL's floating-point operations compute. Where the specification allows an error, as for `Sin`, the result
 * is the exact one, rounded. Where it leaves the result to the hardware, there is none: the bits of a NaN, the sign
 * of a zero picked from two, and anything that involves a 32-bit subnormal, which may be flushed to zero.
 */
import { computeBinary, computeIntrinsic, denormalModeOf, isSubnormal } from '@gpuir/ir-analysis';
import { type CallSite, floatFromNumber, floatToNumber, type FloatType } from '@gpuir/ir-core';

/** A result as bits, or undefined if DXIL does not determine it. */
type Result = bigint | undefined;

/** The floating-point arithmetic of one call. Each step takes and gives bits, and passes on an undefined operand. */
export class ShaderFloats {
  private readonly mayFlush: boolean;

  constructor(
    readonly type: FloatType,
    call: CallSite,
  ) {
    const mode = call.function.attributes.fn.get('fp32-denorm-mode');
    const { input, output } = denormalModeOf(call.function, type);
    const isOpen = type.format === 'float' && !(mode?.form === 'string' && mode.value === 'preserve');
    this.mayFlush = isOpen || input !== 'ieee' || output !== 'ieee';
  }

  read(bits: bigint): number {
    return floatToNumber(this.type.format, bits);
  }

  /** Whether the hardware might read the number as zero. */
  isFlushable(bits: bigint): boolean {
    return this.mayFlush && isSubnormal(this.type, bits);
  }

  /** Whether it is a NaN whose quiet bit is clear. */
  isSignalling(bits: bigint): boolean {
    return computeIntrinsic('is.fpclass', this.type, [bits, 1n], this.type.types.i1) === 1n;
  }

  /** The bits, if every GPU would give just those. */
  determined(bits: unknown): Result {
    return typeof bits === 'bigint' && !Number.isNaN(this.read(bits)) && !this.isFlushable(bits) ? bits : undefined;
  }

  round(value: number): Result {
    return this.determined(floatFromNumber(this.type.format, value));
  }

  binary(opcode: 'fadd' | 'fsub' | 'fmul', a: Result, b: Result): Result {
    return a === undefined || b === undefined ? undefined : this.determined(computeBinary(opcode, this.type, a, b));
  }

  intrinsic(name: string, operands: readonly bigint[]): Result {
    return this.determined(computeIntrinsic(name, this.type, operands));
  }
}

/** An operation whose operands and result all have one floating-point type. */
export type FloatOperation = (operands: readonly bigint[], floats: ShaderFloats) => Result;

function like(intrinsic: string): FloatOperation {
  return (operands, floats) => floats.intrinsic(intrinsic, operands);
}

function rounding(exact: (x: number) => number): FloatOperation {
  return ([x], floats) => floats.round(exact(floats.read(x)));
}

/** If one operand is a quiet NaN, the result is the other. */
function extremum(prefersFirst: (a: number, b: number) => boolean): FloatOperation {
  return ([a, b], floats) => {
    const [x, y] = [floats.read(a), floats.read(b)];
    if ((x === y && a !== b) || floats.isSignalling(a) || floats.isSignalling(b)) return undefined;
    return floats.determined(prefersFirst(x, y) || Number.isNaN(y) ? a : b);
  };
}

/** Clamps to [0, 1], and takes a NaN to 0. */
function saturate([bits]: readonly bigint[], floats: ShaderFloats): Result {
  const x = floats.read(bits);
  return Object.is(x, -0) ? undefined : floats.round(x > 0 ? Math.min(x, 1) : 0);
}

/** `x - floor(x)`. It is promised to be below 1, but for a tiny negative number rounds to 1. */
function fraction([x]: readonly bigint[], floats: ShaderFloats): Result {
  const result = floats.binary('fsub', x, floats.intrinsic('floor', [x]));
  return result !== undefined && floats.read(result) < 1 ? result : undefined;
}

/** The operands are one vector's lanes and then the other's. Each product and each sum is rounded, left to right. */
export function dotProduct(operands: readonly bigint[], floats: ShaderFloats): Result {
  const length = operands.length / 2;
  const products = operands.slice(0, length).map((a, i) => floats.binary('fmul', a, operands[length + i]));
  return products.reduce((sum, product) => floats.binary('fadd', sum, product));
}

/** By the operation's name. */
export const FLOAT_OPERATIONS: Readonly<Record<string, FloatOperation>> = {
  FAbs: like('fabs'),
  Saturate: saturate,
  Cos: rounding(Math.cos),
  Sin: rounding(Math.sin),
  Tan: rounding(Math.tan),
  Acos: rounding(Math.acos),
  Asin: rounding(Math.asin),
  Atan: rounding(Math.atan),
  Hcos: rounding(Math.cosh),
  Hsin: rounding(Math.sinh),
  Htan: rounding(Math.tanh),
  Exp: rounding((x) => 2 ** x),
  Frc: fraction,
  Log: rounding(Math.log2),
  Sqrt: like('sqrt'),
  Rsqrt: rounding((x) => 1 / Math.sqrt(x)),
  Round_ne: like('roundeven'),
  Round_ni: like('floor'),
  Round_pi: like('ceil'),
  Round_z: like('trunc'),
  FMax: extremum((a, b) => a > b),
  FMin: extremum((a, b) => a < b),
  // Hardware may fuse `FMad` unless it is precise. Rounding twice is right in either case.
  FMad: ([a, b, c], floats) => floats.binary('fadd', floats.binary('fmul', a, b), c),
  Fma: like('fma'),
  Dot2: dotProduct,
  Dot3: dotProduct,
  Dot4: dotProduct,
};

/** The operations that tell what class a number is in. Flushing changes none of their answers. */
export const FLOAT_TESTS: Readonly<Record<string, (x: number, isSubnormal: boolean) => boolean>> = {
  IsNaN: (x) => Number.isNaN(x),
  IsInf: (x) => Math.abs(x) === Infinity,
  IsFinite: (x) => Number.isFinite(x),
  IsNormal: (x, isSubnormal) => Number.isFinite(x) && x !== 0 && !isSubnormal,
};
