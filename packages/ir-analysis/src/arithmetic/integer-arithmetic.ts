/** LLVM's integer instructions, at any width, with the flags that make a result poison. */
import type { BinaryOpcode, IntegerPredicate } from '@gpuir/ir-core';
import { type Flagged, type Scalar, truth } from './scalar.js';

const { asIntN, asUintN } = BigInt;

type Operation = (bits: number, left: bigint, right: bigint, flags: Flagged) => Scalar | 'undefined-behavior';

export function fitsSigned(bits: number, value: bigint): boolean {
  return asIntN(bits, value) === value;
}

function wrapping(exact: (left: bigint, right: bigint) => bigint): Operation {
  return (bits, left, right, flags) => {
    const unsigned = exact(left, right);
    const result = asUintN(bits, unsigned);
    if (result !== unsigned && flags.hasFlag('nuw')) return 'poison';
    if (flags.hasFlag('nsw') && !fitsSigned(bits, exact(asIntN(bits, left), asIntN(bits, right)))) return 'poison';
    return result;
  };
}

function dividing(isSigned: boolean, wanted: 'quotient' | 'remainder'): Operation {
  return (bits, left, right, flags) => {
    if (right === 0n) return 'undefined-behavior';
    const dividend = isSigned ? asIntN(bits, left) : left;
    const divisor = isSigned ? asIntN(bits, right) : right;
    if (divisor === -1n && !fitsSigned(bits, -dividend)) return 'undefined-behavior';
    if (wanted === 'remainder') return asUintN(bits, dividend % divisor);
    return flags.hasFlag('exact') && dividend % divisor !== 0n ? 'poison' : asUintN(bits, dividend / divisor);
  };
}

function shiftingRight(isSigned: boolean): Operation {
  return (bits, value, count, flags) => {
    if (count >= bits || (flags.hasFlag('exact') && asUintN(Number(count), value) !== 0n)) return 'poison';
    return isSigned ? asUintN(bits, asIntN(bits, value) >> count) : value >> count;
  };
}

function shiftLeft(bits: number, value: bigint, count: bigint, flags: Flagged): Scalar {
  if (count >= bits) return 'poison';
  const result = asUintN(bits, value << count);
  if (flags.hasFlag('nuw') && result >> count !== value) return 'poison';
  return flags.hasFlag('nsw') && asIntN(bits, result) >> count !== asIntN(bits, value) ? 'poison' : result;
}

export const INTEGER_OPERATIONS: Partial<Record<BinaryOpcode, Operation>> = {
  add: wrapping((left, right) => left + right),
  sub: wrapping((left, right) => left - right),
  mul: wrapping((left, right) => left * right),
  udiv: dividing(false, 'quotient'),
  sdiv: dividing(true, 'quotient'),
  urem: dividing(false, 'remainder'),
  srem: dividing(true, 'remainder'),
  shl: shiftLeft,
  lshr: shiftingRight(false),
  ashr: shiftingRight(true),
  and: (_, left, right) => left & right,
  or: (_, left, right, flags) => (flags.hasFlag('disjoint') && (left & right) !== 0n ? 'poison' : left | right),
  xor: (_, left, right) => left ^ right,
};

/** What each predicate gives when its left operand is less than, equal to, or greater than its right. */
export const INTEGER_OUTCOMES: Record<IntegerPredicate, readonly [less: boolean, equal: boolean, greater: boolean]> = {
  eq: [false, true, false],
  ne: [true, false, true],
  ugt: [false, false, true],
  uge: [false, true, true],
  ult: [true, false, false],
  ule: [true, true, false],
  sgt: [false, false, true],
  sge: [false, true, true],
  slt: [true, false, false],
  sle: [true, true, false],
};

export function compareIntegers(
  predicate: IntegerPredicate,
  bits: number,
  left: bigint,
  right: bigint,
  flags: Flagged,
): Scalar {
  if (flags.hasFlag('samesign') && asIntN(bits, left ^ right) < 0n) return 'poison';
  const isLess = predicate[0] === 's' ? asIntN(bits, left) < asIntN(bits, right) : left < right;
  return truth(INTEGER_OUTCOMES[predicate][isLess ? 0 : left === right ? 1 : 2]);
}
