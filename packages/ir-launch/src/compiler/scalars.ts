/**
 * How values are held. A vector or an aggregate is a list of scalars, and a scalar is one or two JavaScript values:
 *
 *     word     an integer of up to 32 bits. Narrower ones are zero-extended, and one of 32 is signed
 *     pair     an integer of up to 64 bits, as its low and its high word. A `bigint` would be allocated
 *     big      any wider integer, as an unsigned `bigint`
 *     float    a number
 *     pointer  an offset, which may be far out of range, and an allocation
 *
 * Each has a taint too, which is zero unless it comes from memory that was never written, or is poison.
 */
import type { Register } from '@gpuir/ir-analysis';
import { type FloatType, memberCountOf, memberTypeOf, type Type } from '@gpuir/ir-core';
import { LaunchError } from '../launch-error.js';
import { type Atom, type Code, isLiteral, literal, valueOfLiteral, type VariableKind } from './code.js';

export type Form = 'word' | 'pair' | 'big' | 'float' | 'pointer';

export interface Scalar extends Register {
  readonly parts: readonly Atom[];
  readonly taint: Atom;
  /** For a pair: the high word only repeats the sign of the low one. */
  readonly isSignExtended?: boolean;
  /** For a pointer: a power of two that its offset is known to be a multiple of. */
  readonly offsetAlignment?: number;
}

export const PART_KINDS: Readonly<Record<Form, readonly VariableKind[]>> = {
  word: ['i'],
  pair: ['i', 'i'],
  big: ['o'],
  float: ['d'],
  pointer: ['d', 'i'],
};

/** The most scalars in one value. */
const MOST_SCALARS = 4096;

export function formOf(type: Type): Form {
  if (type.kind === 'integer' || type.kind === 'byte')
    return type.bits <= 32 ? 'word' : type.bits <= 64 ? 'pair' : 'big';
  if (type.kind === 'float' && type.bits <= 64) return 'float';
  if (type.kind === 'pointer' || type.kind === 'target') return 'pointer';
  throw new LaunchError(`values of type ${type} cannot be launched`);
}

export function bitsOf(type: Type): number {
  if (type.kind === 'integer' || type.kind === 'float' || type.kind === 'byte') return type.bits;
  return type.types.module.dataLayout.pointerBits(type.kind === 'pointer' ? type.addressSpace : 0);
}

export function formatOf(type: Type): FloatType['format'] | undefined {
  return type.kind === 'float' ? type.format : undefined;
}

const scalarTypes = new WeakMap<Type, readonly Type[]>();

/** The types of the scalars of a value, in order. */
export function scalarTypesOf(type: Type): readonly Type[] {
  let types = scalarTypes.get(type);
  if (types !== undefined) return types;
  if (type.kind === 'struct' || type.kind === 'array' || type.kind === 'vector') {
    const members: Type[] = [];
    for (let i = 0; i < memberCountOf(type) && members.length <= MOST_SCALARS; i++)
      members.push(...scalarTypesOf(memberTypeOf(type, i)!));
    if (members.length > MOST_SCALARS || (type.kind === 'vector' && type.scalable))
      throw new LaunchError(`values of type ${type} are too large to be launched`);
    types = members;
  } else {
    types = ['void', 'metadata', 'token', 'label'].includes(type.kind) ? [] : [type];
  }
  scalarTypes.set(type, types);
  return types;
}

/** Where a member's scalars start among those of its aggregate. */
export function scalarIndexOf(aggregate: Type, indices: readonly number[]): number {
  let [type, start] = [aggregate, 0];
  for (const index of indices) {
    for (let i = 0; i < index; i++) start += scalarTypesOf(memberTypeOf(type, i)!).length;
    type = memberTypeOf(type, index)!;
  }
  return start;
}

export function integerConstant(type: Type, value: bigint): Scalar {
  const bits = BigInt.asUintN(bitsOf(type), value);
  const words = [bits, bits >> 32n].map((word) => literal(Number(BigInt.asIntN(32, word))));
  const form = formOf(type);
  return { type, parts: form === 'big' ? [`${bits}n`] : form === 'pair' ? words : [words[0]], taint: '0' };
}

export function pointerConstant(type: Type, allocation: number, offset: number): Scalar {
  return { type, parts: [literal(offset), literal(allocation)], taint: '0' };
}

export function zeroOf(type: Type): Scalar {
  return { type, parts: PART_KINDS[formOf(type)].map((kind) => (kind === 'o' ? '0n' : '0')), taint: '0' };
}

/** The unsigned value of an integer constant. */
export function constantOf({ type, parts }: Scalar): number | undefined {
  if (type.kind !== 'integer' || !parts.every(isLiteral)) return undefined;
  if (formOf(type) === 'big') return Number(parts[0].slice(0, -1));
  return (valueOfLiteral(parts[0]) >>> 0) + (valueOfLiteral(parts[1] ?? '0') >>> 0) * 2 ** 32;
}

/** New variables for a scalar that is assigned in several places. A pointer's allocation may be known all the same. */
export function declareScalar(code: Code, type: Type, allocation?: Atom): Scalar {
  const parts = PART_KINDS[formOf(type)].map((kind) => code.variable(kind));
  if (allocation !== undefined && formOf(type) === 'pointer') parts[1] = allocation;
  return { type, parts, taint: code.program.hasChecks ? code.variable('i') : '0' };
}

export function atomsOf({ parts, taint }: Scalar): Atom[] {
  return [...parts, taint];
}

export function assignScalar(code: Code, target: Scalar, source: Scalar): void {
  const values = atomsOf(source);
  atomsOf(target).forEach((atom, i) => isLiteral(atom) || code.assign(atom, values[i]));
}

/** The same value in variables of its own. */
export function copyScalar(code: Code, source: Scalar): Scalar {
  const copy = (atom: Atom): Atom => (/^[ido]\d/.test(atom) ? code.define(atom[0] as VariableKind, atom) : atom);
  return { ...source, parts: source.parts.map(copy), taint: copy(source.taint) };
}

/** The word as a signed number. */
export function signedWord(atom: Atom, bits: number): string {
  return bits >= 32 ? atom : `(${atom} << ${32 - bits} >> ${32 - bits})`;
}

/** Any integer-valued expression, wrapped to a word of that many bits. */
export function wrapWord(text: string, bits: number): string {
  return bits >= 32 ? `(${text}) | 0` : `(${text}) & ${2 ** bits - 1}`;
}

/** An expression for an integer's value as a double. */
export function numberOf({ type, parts: [low, high], isSignExtended }: Scalar, isSigned: boolean): string {
  const bits = bitsOf(type);
  if (bits > 64) return `Number(${isSigned ? `BigInt.asIntN(${bits}, ${low})` : low})`;
  if (bits <= 32) return isSigned ? signedWord(low, bits) : bits < 32 ? low : `(${low} >>> 0)`;
  if (high === '0') return `(${low} >>> 0)`;
  if (!isSigned) return `((${high} >>> 0) * 4294967296 + (${low} >>> 0))`;
  if (isSignExtended) return low;
  return `(${high} === ${low} >> 31 && ${bits === 64} ? ${low} : ${signedWord(high, bits - 32)} * 4294967296 + (${low} >>> 0))`;
}
