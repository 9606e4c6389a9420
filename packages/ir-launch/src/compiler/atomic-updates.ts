/** What each atomic operation, and each operator of a reduction, makes of two values. */
import type { AtomicOperation, CollectiveOperator, MemoryOptions } from '@gpuir/ir-analysis';
import type { BinaryOpcode, IntegerPredicate } from '@gpuir/ir-core';
import { LaunchError } from '../launch-error.js';
import { atomic } from './accesses.js';
import { reinterpret } from './bits.js';
import { select } from './casts.js';
import type { Code } from './code.js';
import type { FunctionCompiler } from './function-compiler.js';
import { integerComparison } from './integers.js';
import { laneIntrinsic } from './lane-intrinsics.js';
import { binary } from './operations.js';
import { bitsOf, integerConstant, type Scalar } from './scalars.js';

const INTRINSICS: Readonly<Partial<Record<AtomicOperation, string>>> = {
  max: 'smax',
  min: 'smin',
  umax: 'umax',
  umin: 'umin',
  fmax: 'maxnum',
  fmin: 'minnum',
  fmaximum: 'maximum',
  fminimum: 'minimum',
  usub_sat: 'usub.sat',
};

export function updateOf(
  compiler: FunctionCompiler,
  operation: AtomicOperation,
  value: Scalar,
): (old: Scalar) => Scalar {
  const { code } = compiler;
  const number = (n: bigint): Scalar => integerConstant(value.type, n);
  const does = (opcode: BinaryOpcode, a: Scalar, b: Scalar): Scalar => binary(compiler, opcode, a, b);
  const is = (a: Scalar, predicate: IntegerPredicate, b: Scalar): Scalar => integerComparison(code, predicate, a, b);
  return (old) => {
    const intrinsic = INTRINSICS[operation];
    if (intrinsic !== undefined) return laneIntrinsic(code, intrinsic, [old, value], [value.type])![0];
    switch (operation) {
      case 'xchg':
        return value;
      case 'add':
      case 'sub':
      case 'and':
      case 'or':
      case 'xor':
      case 'fadd':
      case 'fsub':
        return does(operation, old, value);
      case 'nand':
        return does('xor', does('and', old, value), number(-1n));
      case 'uinc_wrap':
        return select(code, is(old, 'uge', value), number(0n), does('add', old, number(1n)));
      case 'udec_wrap':
        return select(
          code,
          does('or', is(old, 'eq', number(0n)), is(old, 'ugt', value)),
          value,
          does('sub', old, number(1n)),
        );
      case 'usub_cond':
        return select(code, is(old, 'uge', value), does('sub', old, value), old);
      default:
        throw new LaunchError(`'atomicrmw ${operation}' cannot be launched`);
    }
  };
}

export function combine(compiler: FunctionCompiler, operator: CollectiveOperator, a: Scalar, b: Scalar): Scalar {
  const isFloat = a.type.kind === 'float';
  if (operator === 'mul') return binary(compiler, isFloat ? 'fmul' : 'mul', a, b);
  return updateOf(compiler, (isFloat ? `f${operator}` : operator) as AtomicOperation, b)(a);
}

/** Gives the old value, and whether it was the expected one. */
export function compareExchange(
  code: Code,
  pointer: Scalar,
  expected: Scalar,
  value: Scalar,
  options: MemoryOptions,
): Scalar[] {
  const bits = (scalar: Scalar): Scalar =>
    reinterpret(code, [scalar], scalar.type.types.integer(bitsOf(scalar.type)))[0];
  let isEqual: Scalar | undefined;
  const update = (old: Scalar): Scalar =>
    select(code, (isEqual = integerComparison(code, 'eq', bits(old), bits(expected))), value, old);
  // A built-in may give the old value through a pointer.
  code.isValueUsed = true;
  return [atomic(code, value.type, pointer, update, options), isEqual!];
}
