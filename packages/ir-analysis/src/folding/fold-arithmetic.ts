/**
 * Folds arithmetic, comparisons and conversions of single numbers. An `undef` operand gives `undef` only if the
 * result could then be anything; otherwise one value is chosen for it, the same that LLVM chooses.
 */
import {
  type BinaryOpcode,
  type CastOpcode,
  type Constant,
  constantInt,
  type FloatPredicate,
  type FloatType,
  type IntegerPredicate,
  isCommutative,
  nullValue,
  poison,
  type Type,
  undef,
  type Value,
} from '@gpuir/ir-core';
import { FLOAT_OUTCOMES, Relation } from '../arithmetic/float-arithmetic.js';
import { encodingOf } from '../arithmetic/float-encoding.js';
import { INTEGER_OUTCOMES } from '../arithmetic/integer-arithmetic.js';
import { computeBinary, computeCast, computeComparison, computeNegation } from '../arithmetic/operations.js';
import { type NumberType, numberTypeOf, truth } from '../arithmetic/scalar.js';
import { isPredictable, isStrict, type Operation } from './float-environment.js';
import { constantOf, filledWith, flagsToHonour, numberOf } from './lanes.js';

export function isUndefOrPoison(value: Value): boolean {
  return value.kind === 'undef' || value.kind === 'poison';
}

/** Two-operand arithmetic, on scalars or vectors, of which at least one operand is `undef` or `poison`. */
export function foldUndefinedBinary(operation: Operation, left: Value, right: Value): Constant | undefined {
  const type = left.type;
  const scalar = numberTypeOf(type)!;
  if (left.kind === 'poison' || right.kind === 'poison') return poison(type);
  if (scalar.kind === 'float') {
    const format = isStrict(operation) ? undefined : encodingOf(scalar);
    return format && (left === right ? undef(type) : filledWith(type, format.nan));
  }
  const known = numberOf(left) ?? numberOf(right);
  switch (operation.opcode) {
    case 'add':
    case 'sub':
      return undef(type);
    case 'xor':
      return left === right ? nullValue(type) : undef(type);
    case 'and':
      return left === right ? undef(type) : nullValue(type);
    case 'or':
      return left === right ? undef(type) : filledWith(type, -1n);
    case 'mul':
      return left === right || (known !== undefined && (known & 1n) === 1n) ? undef(type) : nullValue(type);
    case 'shl':
    case 'lshr':
    case 'ashr':
      if (right.kind === 'undef' || (known !== undefined && known >= scalar.bits)) return poison(type);
      return known === 0n ? undef(type) : nullValue(type);
    default:
      return right.kind === 'undef' || known === 0n ? poison(type) : nullValue(type);
  }
}

/** An instruction that cannot run without undefined behaviour may give anything, so it gives poison. */
export function foldBinary(operation: Operation, left: Constant, right: Constant): Constant | undefined {
  if (isUndefOrPoison(left) || isUndefOrPoison(right)) return foldUndefinedBinary(operation, left, right);
  const [type, a, b] = [left.type as NumberType, numberOf(left), numberOf(right)];
  if (a === undefined || b === undefined) return undefined;
  const result = computeBinary(operation.opcode as BinaryOpcode, type, a, b, flagsToHonour(operation));
  if (result === 'undefined-behavior') return poison(type);
  if (type.kind === 'float' && ![a, b, result].every((each) => isPredictable(operation, type, each))) return undefined;
  if (result === undefined) return undefined;
  const kept = type.kind === 'float' && result !== 'poison' ? keptOperand(operation, type, a, b) : undefined;
  return constantOf(type, kept ?? result);
}

/** `x * 1.0` and its kin are `x` even for a signalling NaN, as they are when `x` becomes a constant only later. */
function keptOperand({ opcode }: Operation, type: FloatType, left: bigint, right: bigint): bigint | undefined {
  const { one, signBit } = encodingOf(type)!;
  const neutral = opcode === 'fadd' ? signBit : opcode === 'fsub' ? 0n : opcode === 'frem' ? undefined : one;
  return right === neutral ? left : left === neutral && isCommutative(opcode) ? right : undefined;
}

export function foldNegation(operation: Operation, value: Constant): Constant | undefined {
  if (value.kind !== 'float') return isUndefOrPoison(value) ? value : undefined;
  const result = computeNegation(value.type as FloatType, value.bits, flagsToHonour(operation));
  return result === undefined ? undefined : constantOf(value.type, result);
}

/** A comparison, whose result has the type `type`, of which at least one operand is `undef` or `poison`. */
export function foldUndefinedComparison(type: Type, predicate: string, left: Value, right: Value): Constant {
  if (left.kind === 'poison' || right.kind === 'poison') return poison(type);
  if (numberTypeOf(left.type)?.kind === 'float') {
    return filledWith(type, truth((FLOAT_OUTCOMES[predicate as FloatPredicate] & Relation.unordered) !== 0));
  }
  if (predicate === 'eq' || predicate === 'ne' || left === right) return undef(type);
  return filledWith(type, truth(INTEGER_OUTCOMES[predicate as IntegerPredicate][1]));
}

export function foldComparison(
  operation: Operation,
  predicate: IntegerPredicate | FloatPredicate,
  left: Constant,
  right: Constant,
): Constant | undefined {
  const i1 = left.type.types.i1;
  if (predicate === 'true' || predicate === 'false') return constantInt(i1, predicate === 'true');
  if (isUndefOrPoison(left) || isUndefOrPoison(right)) return foldUndefinedComparison(i1, predicate, left, right);
  const [type, a, b] = [left.type as NumberType, numberOf(left), numberOf(right)];
  if (a === undefined || b === undefined) return undefined;
  if (!isPredictable(operation, type, a) || !isPredictable(operation, type, b)) return undefined;
  const result = computeComparison(predicate, type, a, b, flagsToHonour(operation));
  return result === undefined ? undefined : constantOf(i1, result);
}

/** The conversions that can give every value of their result type, or else poison. */
const ONTO: readonly string[] = ['trunc', 'fptrunc', 'fptoui', 'fptosi', 'bitcast'];

export function foldNumberCast(operation: Operation, value: Constant, to: NumberType): Constant | undefined {
  const opcode = operation.opcode as CastOpcode;
  if (value.kind === 'poison') return poison(to);
  if (value.kind === 'undef') return ONTO.includes(opcode) ? undef(to) : nullValue(to);
  const [from, bits] = [value.type as NumberType, numberOf(value)];
  if (bits === undefined) return undefined;
  const result = computeCast(opcode, from, to, bits, flagsToHonour(operation));
  if (!isPredictable(operation, from, bits) || !isPredictable(operation, to, result)) return undefined;
  return result === undefined ? undefined : constantOf(to, result);
}
