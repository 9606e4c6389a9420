/**
 * Identities of integer arithmetic. Each result may stand for the original even where an operand is `undef` or
 * poison. A commutative rule is written for one order of its operands, and is tried in both.
 */
import { type BinaryOpcode, isOpcode, nullValue, poison, type Value } from '@gpuir/ir-core';
import { bitLength, numberTypeOf } from '../arithmetic/scalar.js';
import { filledWith } from '../folding/lanes.js';
import { unsignedLimitOf } from './integer-bounds.js';
import { areComplements, integerOf, isAllOnes, otherOperand } from './patterns.js';

type Identity = (left: Value, right: Value) => Value | undefined;

function eitherOrder(identity: Identity): Identity {
  return (left, right) => identity(left, right) ?? identity(right, left);
}

function add(left: Value, right: Value): Value | undefined {
  if (integerOf(right) === 0n) return left;
  return areComplements(left, right) ? filledWith(left.type, -1n) : otherOperand(left, 'sub', right);
}

function subtract(left: Value, right: Value): Value | undefined {
  if (integerOf(right) === 0n) return left;
  if (left === right) return nullValue(left.type);
  return isOpcode(right, 'sub') && right.left === left ? right.right : otherOperand(left, 'add', right);
}

function multiply(left: Value, right: Value): Value | undefined {
  const constant = integerOf(right);
  if (constant === 0n) return right;
  if (constant === 1n) return left;
  return otherOperand(left, 'udiv', right, 'exact') ?? otherOperand(left, 'sdiv', right, 'exact');
}

function isBelow(value: Value, bound: bigint | undefined): boolean {
  const limit = bound === undefined ? undefined : unsignedLimitOf(value);
  return limit !== undefined && limit < bound!;
}

function divide(isSigned: boolean): Identity {
  return (left, right) => {
    const divisor = integerOf(right);
    if (divisor === 0n) return poison(left.type);
    if (divisor === 1n || integerOf(left) === 0n) return left;
    if (left === right) return filledWith(left.type, 1n);
    if (!isSigned && isBelow(left, divisor)) return nullValue(left.type);
    return otherOperand(left, 'mul', right, isSigned ? 'nsw' : 'nuw');
  };
}

function remainder(isSigned: boolean): Identity {
  return (left, right) => {
    const divisor = integerOf(right);
    if (divisor === 0n) return poison(left.type);
    const isMultiple = left === right || otherOperand(left, 'mul', right, isSigned ? 'nsw' : 'nuw') !== undefined;
    if (isMultiple || divisor === 1n || integerOf(left) === 0n || (isSigned && isAllOnes(right))) {
      return nullValue(left.type);
    }
    const isReduced = otherOperand(left, isSigned ? 'srem' : 'urem', right) !== undefined;
    return isReduced || (!isSigned && isBelow(left, divisor)) ? left : undefined;
  };
}

function shift(particular: Identity): Identity {
  return (left, right) => {
    const count = integerOf(right);
    if (count !== undefined && count >= numberTypeOf(left.type)!.bits) return poison(left.type);
    return count === 0n || integerOf(left) === 0n ? left : particular(left, right);
  };
}

function shiftLogically(left: Value, right: Value): Value | undefined {
  const count = integerOf(right);
  const limit = count === undefined ? undefined : unsignedLimitOf(left);
  return limit !== undefined && limit >> count! === 0n ? nullValue(left.type) : otherOperand(left, 'shl', right, 'nuw');
}

/** The bits that the value may have set, if it is known to be small. */
function possibleBitsOf(value: Value): bigint | undefined {
  const limit = unsignedLimitOf(value);
  return limit === undefined ? undefined : BigInt.asUintN(bitLength(limit), -1n);
}

function and(left: Value, right: Value): Value | undefined {
  const mask = integerOf(right);
  if (mask === 0n || otherOperand(left, 'or', right)) return right;
  if (left === right || isAllOnes(right) || otherOperand(left, 'and', right)) return left;
  if (areComplements(left, right)) return nullValue(left.type);
  const possible = mask === undefined ? undefined : possibleBitsOf(left);
  if (possible === undefined) return undefined;
  const kept = possible & mask!;
  return kept === possible ? left : kept === 0n ? nullValue(left.type) : undefined;
}

function or(left: Value, right: Value): Value | undefined {
  const mask = integerOf(right);
  if (isAllOnes(right) || otherOperand(left, 'and', right)) return right;
  if (left === right || mask === 0n || otherOperand(left, 'or', right)) return left;
  if (areComplements(left, right)) return filledWith(left.type, -1n);
  const possible = mask === undefined ? undefined : possibleBitsOf(left);
  return possible !== undefined && (possible & mask!) === possible ? right : undefined;
}

function exclusiveOr(left: Value, right: Value): Value | undefined {
  if (integerOf(right) === 0n) return left;
  if (left === right) return nullValue(left.type);
  return areComplements(left, right) ? filledWith(left.type, -1n) : otherOperand(left, 'xor', right);
}

export const INTEGER_IDENTITIES: Partial<Record<BinaryOpcode, Identity>> = {
  add: eitherOrder(add),
  sub: subtract,
  mul: eitherOrder(multiply),
  udiv: divide(false),
  sdiv: divide(true),
  urem: remainder(false),
  srem: remainder(true),
  shl: shift((left, right) => otherOperand(left, 'lshr', right, 'exact') ?? otherOperand(left, 'ashr', right, 'exact')),
  lshr: shift(shiftLogically),
  ashr: shift((left, right) => (isAllOnes(left) ? left : otherOperand(left, 'shl', right, 'nsw'))),
  and: eitherOrder(and),
  or: eitherOrder(or),
  xor: eitherOrder(exclusiveOr),
};
