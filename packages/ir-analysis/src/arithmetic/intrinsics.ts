/** What LLVM's pure intrinsics compute, by name. */
import type { BinaryOpcode } from '@gpuir/ir-core';
import { encodingOf } from './float-encoding.js';
import { type FloatIntrinsic, floatIntrinsics } from './float-intrinsics.js';
import { type IntegerIntrinsic, integerIntrinsics } from './integer-intrinsics.js';
import { computeBinary, computeCast } from './operations.js';
import type { NumberType, Scalar } from './scalar.js';
import { computeTranscendental } from './transcendentals.js';

let integerTable: Map<string, IntegerIntrinsic> | undefined;
let floatTable: Map<string, FloatIntrinsic> | undefined;

/**
 * One lane of the intrinsic `llvm.<name>`; for a struct result, one number for each field. `type` is that of the
 * first operand. `otherType` is for a signature with a second type: that of the result, or of an exponent.
 * Undefined for an unknown name, the wrong number of operands, or a result that LLVM leaves unspecified.
 */
export function computeIntrinsic(
  name: string,
  type: NumberType,
  operands: readonly bigint[],
  otherType: NumberType = type,
): Scalar | readonly Scalar[] | undefined {
  if (name === 'convert.from.fp16') return computeCast('fpext', type.types.half, otherType, operands[0]);
  if (name === 'convert.to.fp16') return computeCast('fptrunc', type, type.types.half, operands[0]);
  if (type.kind === 'integer') {
    const row = (integerTable ??= integerIntrinsics()).get(name);
    const result = row?.arity === operands.length ? row.compute(type.bits, operands) : undefined;
    return typeof result === 'bigint' ? BigInt.asUintN(otherType.bits, result) : result;
  }
  const format = encodingOf(type);
  const floatCount = name === 'ldexp' || name === 'is.fpclass' ? 1 : operands.length;
  if (format === undefined || operands.some((bits, i) => i < floatCount && !format.isCanonical(bits))) return undefined;
  const integerBits = otherType.kind === 'integer' ? otherType.bits : 32;
  if (name === 'sincos') {
    const [sine, cosine] = ['sin', 'cos'].map((each) => computeTranscendental(each, type, operands, integerBits));
    return sine === undefined || cosine === undefined ? undefined : [sine, cosine];
  }
  const row = (floatTable ??= floatIntrinsics()).get(name);
  if (row === undefined) return computeTranscendental(name, type, operands, integerBits);
  const result = row.arity === operands.length ? row.compute(format, operands, integerBits) : undefined;
  return typeof result === 'bigint' && result < 0n ? BigInt.asUintN(integerBits, result) : result;
}

/** The step of each `llvm.vector.reduce.*`: an instruction, or else an intrinsic. */
export const REDUCTIONS: Readonly<Record<string, { opcode: BinaryOpcode } | { intrinsic: string }>> = {
  add: { opcode: 'add' },
  mul: { opcode: 'mul' },
  and: { opcode: 'and' },
  or: { opcode: 'or' },
  xor: { opcode: 'xor' },
  fadd: { opcode: 'fadd' },
  fmul: { opcode: 'fmul' },
  smax: { intrinsic: 'smax' },
  smin: { intrinsic: 'smin' },
  umax: { intrinsic: 'umax' },
  umin: { intrinsic: 'umin' },
  fmax: { intrinsic: 'maxnum' },
  fmin: { intrinsic: 'minnum' },
  fmaximum: { intrinsic: 'maximum' },
  fminimum: { intrinsic: 'minimum' },
};

/** Combines the numbers from left to right. */
export function computeReduction(name: string, type: NumberType, numbers: readonly bigint[]): bigint | undefined {
  const step = REDUCTIONS[name];
  let total = numbers[0];
  for (const next of numbers.slice(1)) {
    const result =
      'opcode' in step
        ? computeBinary(step.opcode, type, total, next)
        : computeIntrinsic(step.intrinsic, type, [total, next]);
    if (typeof result !== 'bigint') return undefined;
    total = result;
  }
  return total;
}
