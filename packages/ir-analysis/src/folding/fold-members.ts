/** Folds the operations that only move the members of constants about, and says which values are well defined. */
import {
  type Constant,
  constantSplat,
  elementOf,
  isNullValue,
  memberCountOf,
  memberTypeOf,
  nullValue,
  poison,
  splatValueOf,
  type Type,
  undef,
  type Value,
  type VectorType,
} from '@gpuir/ir-core';
import { bitsOf, buildAggregate, constantFromBits, isPlainData } from '../offsets/constant-bytes.js';
import { isUndefOrPoison } from './fold-arithmetic.js';

/** Each insertion copies its aggregate. With no limit, filling a large one member by member would be quadratic. */
const MOST_MEMBERS_COPIED = 256;

/** Whether no part of the value can be poison, nor, unless it is allowed, `undef`. */
export function isWellDefined(value: Value, allowUndef = false): boolean {
  switch (value.kind) {
    case 'undef':
      return allowUndef;
    case 'poison':
      return false;
    case 'aggregate':
      return value.elements.every((element) => isWellDefined(element, allowUndef));
    case 'splat':
      return isWellDefined(value.element, allowUndef);
    case 'expression':
      return value.opcode === 'bitcast' && isWellDefined(value.operand(0), allowUndef);
    case 'argument':
      return value.attributes.has('noundef');
    case 'instruction':
      if (value.opcode === 'load') return value.getMetadata('noundef') !== undefined;
      if (value.opcode === 'call') return value.attributes.result.has('noundef');
      return value.opcode === 'freeze' || value.opcode === 'alloca';
    default:
      return true;
  }
}

export function foldFreeze(value: Constant): Constant | undefined {
  if (isWellDefined(value)) return value;
  if (isUndefOrPoison(value)) return isPlainData(value.type) ? nullValue(value.type) : undefined;
  return value.kind === 'aggregate' ? buildAggregate(value.type, (i) => foldFreeze(value.elements[i])) : undefined;
}

/** The arm that a `select` may always take, if its operands alone decide that. */
export function chooseArm<T extends Value>(condition: Value, whenTrue: T, whenFalse: T): T | Constant | undefined {
  const choice = splatValueOf(condition) ?? condition;
  if (choice.kind === 'int') return choice.unsigned === 0n ? whenFalse : whenTrue;
  if (choice.kind === 'poison') return poison(whenTrue.type);
  if (choice.kind === 'undef') return whenTrue.kind === 'undef' ? whenTrue : whenFalse;
  if (whenTrue === whenFalse || whenFalse.kind === 'poison') return whenTrue;
  if (whenTrue.kind === 'poison') return whenFalse;
  // Poison is worse than `undef`, so it may not take its place.
  if (whenFalse.kind === 'undef' && isWellDefined(whenTrue, true)) return whenTrue;
  return whenTrue.kind === 'undef' && isWellDefined(whenFalse, true) ? whenFalse : undefined;
}

export function foldExtractValue(aggregate: Constant, indices: readonly number[]): Constant | undefined {
  let member: Constant | undefined = aggregate;
  for (const index of indices) member &&= elementOf(member, index);
  return member;
}

export function foldInsertValue(
  aggregate: Constant,
  value: Constant,
  indices: readonly number[],
): Constant | undefined {
  if (indices.length === 0) return value;
  const old = elementOf(aggregate, indices[0]);
  const member = old && foldInsertValue(old, value, indices.slice(1));
  if (member === undefined || member === old) return member && aggregate;
  if (memberCountOf(aggregate.type) > MOST_MEMBERS_COPIED) return undefined;
  return buildAggregate(aggregate.type, (i) => (i === indices[0] ? member : elementOf(aggregate, i)));
}

/** Whether the index may select no lane of the vector, which makes the result poison. */
export function isOutOfRange(type: Type, index: Value): boolean {
  if (isUndefOrPoison(index)) {
    // An `undef` of a narrow type may be unable to count that far.
    return index.kind === 'poison' || (index.type.kind === 'integer' && 2 ** index.type.bits > memberCountOf(type));
  }
  return index.kind === 'int' && type.kind === 'vector' && !type.scalable && index.unsigned >= type.length;
}

export function foldExtractElement(vector: Constant, index: Constant): Constant | undefined {
  if (isOutOfRange(vector.type, index)) return poison(memberTypeOf(vector.type, 0)!);
  return index.kind === 'int' ? elementOf(vector, Number(index.unsigned)) : undefined;
}

export function foldInsertElement(vector: Constant, value: Constant, index: Constant): Constant | undefined {
  if (isOutOfRange(vector.type, index)) return poison(vector.type);
  return index.kind === 'int' ? foldInsertValue(vector, value, [Number(index.unsigned)]) : undefined;
}

export function foldShuffle(type: VectorType, left: Constant, right: Constant, mask: Constant): Constant | undefined {
  const length = memberCountOf(left.type);
  const pick = (index: Constant | undefined): Constant | undefined => {
    // Such a lane was `undef` until LLVM 17, and has been poison since. `undef` is right for both.
    if (index?.kind !== 'int') return index && isUndefOrPoison(index) ? undef(type.element) : undefined;
    const lane = Number(index.unsigned);
    return lane < length ? elementOf(left, lane) : elementOf(right, lane - length);
  };
  const splat = pick(splatValueOf(mask));
  return splat === undefined ? buildAggregate(type, (i) => pick(elementOf(mask, i))) : constantSplat(type, splat);
}

/** A `bitcast` between numbers and vectors of numbers. */
export function foldBitcast(value: Constant, type: Type): Constant | undefined {
  if (!isPlainData(type) || !isPlainData(value.type)) return undefined;
  if (isUndefOrPoison(value)) return value.kind === 'poison' ? poison(type) : undef(type);
  if (isNullValue(value)) return nullValue(type);
  const bits = bitsOf(value);
  return bits === undefined ? undefined : constantFromBits(type, bits);
}
