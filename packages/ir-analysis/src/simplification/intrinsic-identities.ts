/** Calls of intrinsics that give back one of their arguments. */
import { type CallSite, isCallSite, type Value } from '@gpuir/ir-core';
import { numberTypeOf } from '../arithmetic/scalar.js';
import { intrinsicNameOf } from '../calls/intrinsic-names.js';
import { operandOf, rowsOf } from '../folding/folder.js';
import { maySkip } from './float-identities.js';
import { boundsOf } from './integer-bounds.js';
import { integerOf } from './patterns.js';

type Identity = (name: string, operands: readonly Value[], call: CallSite) => Value | undefined;

const ROUNDINGS: readonly string[] = ['floor', 'ceil', 'trunc', 'round', 'roundeven', 'rint', 'nearbyint'];

const idempotent: Identity = (name, [value]) => (intrinsicNameOf(value) === name ? value : undefined);

const involution: Identity = (name, [value]) =>
  isCallSite(value) && intrinsicNameOf(value) === name ? value.operand(0) : undefined;

const rounding: Identity = (_, [value], call) => {
  const inner = intrinsicNameOf(value);
  return inner !== undefined && ROUNDINGS.includes(inner) && maySkip(call) ? value : undefined;
};

function extremeWith(name: string, value: Value, other: Value): Value | undefined {
  const bits = integerOf(other);
  if (bits === undefined) return undefined;
  const isSigned = name[0] === 's';
  const constant = isSigned ? BigInt.asIntN(numberTypeOf(other.type)!.bits, bits) : bits;
  const [least, greatest] = boundsOf(value, isSigned);
  if (constant > least && constant < greatest) return undefined;
  return constant <= least === name.endsWith('max') ? value : other;
}

const extreme: Identity = (name, [left, right]) =>
  left === right ? left : (extremeWith(name, left, right) ?? extremeWith(name, right, left));

const funnelShift: Identity = (name, [high, low, amount]) => {
  const count = integerOf(amount);
  if (count === undefined || count % BigInt(numberTypeOf(amount.type)!.bits) !== 0n) return undefined;
  return name === 'fshl' ? high : low;
};

const IDENTITIES = new Map<string, readonly [arity: number, identity: Identity]>([
  ...rowsOf(['fabs'], [1, idempotent] as const),
  ...rowsOf(['abs'], [2, idempotent] as const),
  ...rowsOf(['bswap', 'bitreverse'], [1, involution] as const),
  ...rowsOf(ROUNDINGS, [1, rounding] as const),
  ...rowsOf(['smax', 'smin', 'umax', 'umin'], [2, extreme] as const),
  ...rowsOf(['fshl', 'fshr'], [3, funnelShift] as const),
  ...rowsOf<string, [number, Identity]>(
    ['uadd.sat', 'sadd.sat', 'usub.sat', 'ssub.sat'],
    [2, (_, [left, right]) => (integerOf(right) === 0n ? left : undefined)],
  ),
  ...rowsOf<string, [number, Identity]>(
    ['minnum', 'maxnum', 'minimum', 'maximum', 'minimumnum', 'maximumnum', 'copysign'],
    [2, (_, [left, right], call) => (left === right && maySkip(call) ? left : undefined)],
  ),
]);

export function simplifyIntrinsic(call: CallSite, operands: readonly Value[] | undefined): Value | undefined {
  const name = intrinsicNameOf(call);
  const row = name === undefined ? undefined : IDENTITIES.get(name);
  if (row?.[0] !== call.argumentCount || call.hasFlag('musttail')) return undefined;
  const values = Array.from({ length: row[0] }, (_, i) => operandOf(call, operands, i));
  const result = row[1](name!, values, call);
  return result?.type === call.type ? result : undefined;
}
