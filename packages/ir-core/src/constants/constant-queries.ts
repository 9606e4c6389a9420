/** Reads constants whatever form they have. Each function takes any value, and says no for one that is not constant. */
import { memberTypeOf } from '../types/type-queries.js';
import type { Type } from '../types/type.js';
import type { Value } from '../values/value.js';
import { constantInt, nullValue, poison, undef } from './constant-factories.js';
import type { Constant } from './constant.js';

/** Whether every bit is zero. `-0.0` is not. */
export function isNullValue(value: Value): boolean {
  if (value.kind === 'int') return value.unsigned === 0n;
  if (value.kind === 'float') return value.bits === 0n;
  return value.kind === 'null' || value.kind === 'zero' || value.kind === 'none';
}

/** `poison` of `type` if `model` is poison, else `undef`. */
export function sameKeywordFor(model: Constant, type: Type): Constant {
  return model.kind === 'poison' ? poison(type) : undef(type);
}

/** Member `index` of a constant struct, array or vector. Undefined if out of range, or hidden in an expression. */
export function elementOf(value: Value, index: number): Constant | undefined {
  const type = memberTypeOf(value.type, index);
  if (type === undefined) return undefined;
  switch (value.kind) {
    case 'aggregate':
      return value.elements[index];
    case 'splat':
      return value.element;
    case 'string':
      return constantInt(type.types.i8, value.bytes.charCodeAt(index));
    case 'zero':
      return nullValue(type);
    case 'undef':
    case 'poison':
      return sameKeywordFor(value, type);
    default:
      return undefined;
  }
}

/** The constant in every lane of a vector, if they all hold the same one. */
export function splatValueOf(value: Value): Constant | undefined {
  if (value.type.kind !== 'vector') return undefined;
  const first = elementOf(value, 0);
  return value.kind !== 'aggregate' || value.elements.every((element) => element === first) ? first : undefined;
}
