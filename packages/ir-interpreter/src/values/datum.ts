/** The values that a running program holds. They are immutable. */
import { type DataLayout, type FloatType, isSized, memberCountOf, memberTypeOf, type Type } from '@gpuir/ir-core';
import { ExecutionError } from '../machine/execution-error.js';
import type { Allocation } from '../memory/allocation.js';

/** A number with `undef` in it. `bits` is one way that it may come out; `mask` covers every bit that could differ. */
export class Undecided {
  constructor(
    readonly bits: bigint,
    readonly mask: bigint,
  ) {}
}

/** A pointer that knows what it points into. One that does not, such as `null`, is a plain number. */
export class Pointer {
  constructor(
    readonly allocation: Allocation,
    readonly offset: bigint,
    readonly basis: Basis | undefined = undefined,
  ) {}
}

/** The watched parameters that a pointer is based on, the innermost first. Each call of a function has its own. */
export interface Basis {
  readonly outer: Basis | undefined;
}

/** An integer or a float, as its unsigned bits. */
export type Bits = bigint | Undecided | 'poison';

/** One lane of a vector, or a value that has no members. */
export type Lane = Bits | Pointer;

/** Any value. A vector, an array or a struct is the list of its members. */
export type Datum = Lane | readonly Datum[];

/** Values are held member by member, so a vast aggregate is refused rather than built. */
const MAX_MEMBERS = 1 << 20;

export function isList(datum: Datum): datum is readonly Datum[] {
  return Array.isArray(datum);
}

export function hasMembers(type: Type): boolean {
  return type.kind === 'vector' || type.kind === 'array' || type.kind === 'struct';
}

export function allOnes(width: number): bigint {
  return BigInt.asUintN(width, -1n);
}

export function undecided(bits: bigint, mask: bigint): bigint | Undecided {
  return mask === 0n ? bits : new Undecided(bits, mask);
}

export function bitsOf(number: bigint | Undecided): bigint {
  return typeof number === 'bigint' ? number : number.bits;
}

export function maskOf(number: bigint | Undecided): bigint {
  return typeof number === 'bigint' ? 0n : number.mask;
}

/** The width of a lane. Tokens and the like have no bits. */
export function widthOf(type: Type, layout: DataLayout): number {
  return type.kind === 'token' || type.kind === 'metadata' || type.kind === 'label' ? 0 : layout.bitSizeOf(type);
}

/** Throws unless a value of the type can be held. */
export function requireHoldable(type: Type): void {
  if ((type.kind === 'struct' || type.kind === 'array') && !isSized(type))
    throw new ExecutionError('unsupported', `${type} has no size`);
  if (laneCountOf(type) > MAX_MEMBERS)
    throw new ExecutionError('limit', `a value of type ${type} is too large to hold`);
}

/** About how much work it is to go through a value of the type. */
export function laneCountOf(type: Type): number {
  if (type.kind === 'struct') return type.fields.reduce((sum, field) => sum + laneCountOf(field), 1);
  if (type.kind === 'vector' && type.scalable)
    throw new ExecutionError('unsupported', 'scalable vectors cannot be run');
  if (type.kind === 'byte') throw new ExecutionError('unsupported', `the byte type ${type} cannot be run`);
  if (type.kind === 'integer') return Math.ceil(type.bits / 128);
  return type.kind === 'vector' || type.kind === 'array' ? type.length * laneCountOf(type.element) + 1 : 1;
}

/** The members of a value of `type`, each made from its own type and index. */
export function membersOf(type: Type, make: (member: Type, index: number) => Datum): Datum[] {
  return Array.from({ length: memberCountOf(type) }, (_, index) => make(memberTypeOf(type, index)!, index));
}

/** A value whose every lane is made from its type. */
export function filled(type: Type, lane: (type: Type) => Lane): Datum {
  return hasMembers(type) ? membersOf(type, (member) => filled(member, lane)) : lane(type);
}

/** Replaces each lane of a value. */
export function mapLanes(datum: Datum, type: Type, change: (lane: Lane, type: Type) => Lane): Datum {
  if (!isList(datum)) return change(datum, type);
  return datum.map((member, index) => mapLanes(member, memberTypeOf(type, index)!, change));
}

export function lanesOf(datum: Datum): readonly Lane[] {
  return isList(datum) ? datum.flatMap(lanesOf) : [datum];
}

export const FRACTION_BITS = { half: 10, bfloat: 7, float: 23, double: 52, x86_fp80: 63, fp128: 112, ppc_fp128: 52 };

/** The bits of a NaN that arithmetic may set as it likes: the sign and the payload. */
export function nanMaskOf(type: FloatType): bigint {
  return (1n << BigInt(type.bits - 1)) | allOnes(FRACTION_BITS[type.format]);
}

export function isNan(bits: bigint, type: FloatType): boolean {
  const isSpecial = (bits | nanMaskOf(type)) === allOnes(type.bits);
  return isSpecial && BigInt.asUintN(FRACTION_BITS[type.format], bits) !== 0n;
}

/** Whether the lane is certainly a NaN, and only which one is open. */
export function isAnyNan(lane: Lane, type: Type): boolean {
  return lane instanceof Undecided && type.kind === 'float' && lane.mask === nanMaskOf(type) && isNan(lane.bits, type);
}
