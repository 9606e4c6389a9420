/** What LLVM's intrinsics on integers compute, for one lane. */
import { fitsSigned } from './integer-arithmetic.js';
import { bitLength, type Scalar, truth } from './scalar.js';

const { asIntN, asUintN } = BigInt;

/** It takes `arity` numbers of `bits` bits, or flags. The caller wraps what it gives to the result's width. */
export interface IntegerIntrinsic {
  readonly arity: number;
  compute(bits: number, operands: readonly bigint[]): Scalar | readonly Scalar[];
}

/** The nearest number that has `bits` bits. */
export function saturate(bits: number, isSigned: boolean, value: bigint): bigint {
  const end = 1n << BigInt(isSigned ? bits - 1 : bits);
  const least = isSigned ? -end : 0n;
  return value < least ? least : value >= end ? end - 1n : value;
}

/** Reverses the order of the digits, of `digitBits` bits each. */
function reverse(bits: number, value: bigint, digitBits: 1 | 8): bigint {
  const digits = value
    .toString(2)
    .padStart(bits, '0')
    .match(digitBits === 1 ? /./g : /.{1,8}/g)!;
  return BigInt(`0b${digits.reverse().join('')}`);
}

const EXACT = {
  add: (left: bigint, right: bigint): bigint => left + right,
  sub: (left: bigint, right: bigint): bigint => left - right,
  mul: (left: bigint, right: bigint): bigint => left * right,
};

/** The intrinsics that come in a signed and an unsigned form, whose names start with `s` and `u`. */
function signedOrUnsigned(isSigned: boolean): [string, IntegerIntrinsic][] {
  const read = (bits: number, value: bigint): bigint => (isSigned ? asIntN(bits, value) : value);
  const row = (
    name: string,
    compute: (left: bigint, right: bigint, bits: number) => Scalar | readonly Scalar[],
  ): [string, IntegerIntrinsic] => [
    (isSigned ? 's' : 'u') + name,
    { arity: 2, compute: (bits, [left, right]) => compute(read(bits, left), read(bits, right), bits) },
  ];
  return [
    row('max', (left, right) => (left > right ? left : right)),
    row('min', (left, right) => (left < right ? left : right)),
    row('cmp', (left, right) => truth(left > right) - truth(left < right)),
    row('add.sat', (left, right, bits) => saturate(bits, isSigned, left + right)),
    row('sub.sat', (left, right, bits) => saturate(bits, isSigned, left - right)),
    row('shl.sat', (value, count, bits) =>
      asUintN(bits, count) >= bits ? 'poison' : saturate(bits, isSigned, value << asUintN(bits, count)),
    ),
    ...Object.entries(EXACT).map(([name, exact]) =>
      row(`${name}.with.overflow`, (left, right, bits) => {
        const value = exact(left, right);
        return [asUintN(bits, value), truth(isSigned ? !fitsSigned(bits, value) : asUintN(bits, value) !== value)];
      }),
    ),
  ];
}

function counting(count: (bits: number, value: bigint) => number): IntegerIntrinsic {
  return {
    arity: 2,
    compute: (bits, [value, zeroIsPoison]) =>
      value === 0n && zeroIsPoison === 1n ? 'poison' : BigInt(value === 0n ? bits : count(bits, value)),
  };
}

function funnel(countOf: (bits: bigint, count: bigint) => bigint): IntegerIntrinsic {
  return {
    arity: 3,
    compute: (bits, [high, low, count]) =>
      ((high << BigInt(bits)) | low) >> countOf(BigInt(bits), count % BigInt(bits)),
  };
}

function absolute(bits: number, [value, leastIsPoison]: readonly bigint[]): Scalar {
  const signed = asIntN(bits, value);
  if (signed >= 0n) return signed;
  return leastIsPoison === 1n && !fitsSigned(bits, -signed) ? 'poison' : -signed;
}

/** The table, by name without `llvm.` and type suffixes. */
export function integerIntrinsics(): Map<string, IntegerIntrinsic> {
  return new Map<string, IntegerIntrinsic>([
    ...signedOrUnsigned(true),
    ...signedOrUnsigned(false),
    ['abs', { arity: 2, compute: absolute }],
    ['ctpop', { arity: 1, compute: (_, [value]) => BigInt(value.toString(2).replaceAll('0', '').length) }],
    ['ctlz', counting((bits, value) => bits - bitLength(value))],
    ['cttz', counting((_, value) => bitLength(value & -value) - 1)],
    ['bswap', { arity: 1, compute: (bits, [value]) => reverse(bits, value, 8) }],
    ['bitreverse', { arity: 1, compute: (bits, [value]) => reverse(bits, value, 1) }],
    ['fshl', funnel((bits, count) => bits - count)],
    ['fshr', funnel((_, count) => count)],
    ['expect', { arity: 2, compute: (_, [value]) => value }],
    ['expect.with.probability', { arity: 3, compute: (_, [value]) => value }],
  ]);
}
