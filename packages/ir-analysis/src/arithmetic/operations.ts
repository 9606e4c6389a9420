/**
 * What each arithmetic instruction computes for one lane, from bits to bits. This is plain IEEE arithmetic, which
 * never flushes to zero. Undefined means a format without it: `ppc_fp128`, or a malformed `x86_fp80`.
 */
import type { BinaryOpcode, CastOpcode, FloatPredicate, FloatType, IntegerPredicate } from '@gpuir/ir-core';
import {
  add,
  convert,
  divide,
  FLOAT_OUTCOMES,
  fromInteger,
  multiply,
  relationOf,
  remainder,
  subtract,
  toInteger,
} from './float-arithmetic.js';
import { type Encoding, encodingOf } from './float-encoding.js';
import { compareIntegers, fitsSigned, INTEGER_OPERATIONS } from './integer-arithmetic.js';
import { type Flagged, NO_FLAGS, type NumberType, type Scalar, truth } from './scalar.js';

const FLOAT_OPERATIONS: Partial<Record<BinaryOpcode, typeof add>> = {
  fadd: add,
  fsub: subtract,
  fmul: multiply,
  fdiv: divide,
  frem: remainder,
};

/** Whether the number is one that `nnan` or `ninf` promises will not occur. */
export function breaksPromise(format: Encoding, bits: bigint, flags: Flagged): boolean {
  return !format.isFinite(bits) && flags.hasFlag(format.isNaN(bits) ? 'nnan' : 'ninf');
}

/** Two-operand arithmetic. Dividing an integer by zero, or the least one by -1, is `undefined-behavior`. */
export function computeBinary(
  opcode: BinaryOpcode,
  type: NumberType,
  left: bigint,
  right: bigint,
  flags: Flagged = NO_FLAGS,
): Scalar | 'undefined-behavior' | undefined {
  if (type.kind === 'integer') return INTEGER_OPERATIONS[opcode]?.(type.bits, left, right, flags);
  const format = encodingOf(type, left, right);
  if (format === undefined) return undefined;
  if (breaksPromise(format, left, flags) || breaksPromise(format, right, flags)) return 'poison';
  const result = FLOAT_OPERATIONS[opcode]?.(format, left, right);
  return result !== undefined && breaksPromise(format, result, flags) ? 'poison' : result;
}

/** `fneg`, which changes only the sign, even of a NaN. */
export function computeNegation(type: FloatType, bits: bigint, flags: Flagged = NO_FLAGS): Scalar | undefined {
  const format = encodingOf(type, bits);
  return format && (breaksPromise(format, bits, flags) ? 'poison' : bits ^ format.signBit);
}

/** `icmp` or `fcmp`, as 0 or 1. `type` is that of the operands; for pointers, give an integer type. */
export function computeComparison(
  predicate: IntegerPredicate | FloatPredicate,
  type: NumberType,
  left: bigint,
  right: bigint,
  flags: Flagged = NO_FLAGS,
): Scalar | undefined {
  if (type.kind === 'integer') return compareIntegers(predicate as IntegerPredicate, type.bits, left, right, flags);
  const format = encodingOf(type, left, right);
  if (format === undefined) return undefined;
  if (breaksPromise(format, left, flags) || breaksPromise(format, right, flags)) return 'poison';
  return truth((FLOAT_OUTCOMES[predicate as FloatPredicate] & relationOf(format, left, right)) !== 0);
}

/** A conversion. For a pointer, give an integer type of its width. */
export function computeCast(
  opcode: CastOpcode,
  from: NumberType,
  to: NumberType,
  bits: bigint,
  flags: Flagged = NO_FLAGS,
): Scalar | undefined {
  if (opcode === 'bitcast') return bits;
  if (from.kind === 'float') return castFloat(opcode, from, to, bits, flags);
  const signed = BigInt.asIntN(from.bits, bits);
  if (signed < 0n && flags.hasFlag('nneg')) return 'poison';
  const value = opcode === 'sext' || opcode === 'sitofp' ? signed : bits;
  if (to.kind === 'float') {
    const format = encodingOf(to);
    const result = format && fromInteger(format, value);
    return result !== undefined && breaksPromise(format!, result, flags) ? 'poison' : result;
  }
  const result = BigInt.asUintN(to.bits, value);
  const wraps = (flags.hasFlag('nuw') && result !== bits) || (flags.hasFlag('nsw') && !fitsSigned(to.bits, signed));
  return wraps ? 'poison' : result;
}

function castFloat(
  opcode: CastOpcode,
  from: FloatType,
  to: NumberType,
  bits: bigint,
  flags: Flagged,
): Scalar | undefined {
  const source = encodingOf(from, bits);
  if (source === undefined) return undefined;
  if (to.kind === 'float') {
    const target = encodingOf(to);
    if (target === undefined) return undefined;
    const result = convert(source, target, bits);
    return breaksPromise(target, result, flags) ? 'poison' : result;
  }
  if (!source.isFinite(bits)) return 'poison';
  const value = toInteger(source, bits, 'down');
  const result = BigInt.asUintN(to.bits, value);
  return (opcode === 'fptosi' ? fitsSigned(to.bits, value) : result === value) ? result : 'poison';
}
