/** Whether one instruction says the same as another. */
import type { AttributeList, AttributeSet } from '../attributes/attribute-set.js';
import type { Module } from '../module/module.js';
import { spellAttribute } from '../printer/attribute-spelling.js';
import * as Form from './form.js';
import type { AtomicDetail, CallDetail } from './instruction-details.js';
import type { Instruction } from './instruction-views.js';

/**
 * Whether two instructions differ in nothing but their names, places and metadata. That does not make their results
 * equal: two identical loads, calls or allocas may each give another.
 */
export function areIdentical(a: Instruction, b: Instruction): boolean {
  if (a._info !== b._info || a.type !== b.type || a._secondType !== b._secondType) return false;
  if (a._flags !== b._flags || a._alignment !== b._alignment || a._operandCount !== b._operandCount) return false;
  for (let i = 0; i < a._operandCount; i++) if (a._operand(i) !== b._operand(i)) return false;
  return a._detail === b._detail || haveEqualDetails(a, b);
}

function haveEqualDetails(a: Instruction, b: Instruction): boolean {
  if (typeof a._detail !== 'object' || a._detail === null || b._detail === null) return false;
  if (a._info.form === Form.Aggregate) return String(a._detail) === String(b._detail);
  if (a._info.form === Form.Call)
    return areEqualCalls(a._detail as CallDetail, b._detail as CallDetail, a.type.types.module);
  const [first, second] = [a._detail, b._detail] as AtomicDetail[];
  return (['ordering', 'failureOrdering', 'operation', 'syncScope'] as const).every(
    (key) => first[key] === second[key],
  );
}

function areEqualCalls(a: CallDetail, b: CallDetail, module: Module): boolean {
  return (
    a.callingConvention === b.callingConvention &&
    a.bundles.length === b.bundles.length &&
    a.bundles.every(({ tag, count }, i) => tag === b.bundles[i].tag && count === b.bundles[i].count) &&
    areEqualLists(a.attributes, b.attributes, a.argumentCount, module)
  );
}

function areEqualLists(a: AttributeList, b: AttributeList, parameterCount: number, module: Module): boolean {
  for (let i = 0; i < parameterCount; i++) if (!areEqualSets(a.parameter(i), b.parameter(i), module)) return false;
  return areEqualSets(a.fn, b.fn, module) && areEqualSets(a.result, b.result, module);
}

function areEqualSets(a: AttributeSet, b: AttributeSet, module: Module): boolean {
  const keysOf = (set: AttributeSet): string =>
    JSON.stringify([...new Set(set.all().map((attribute) => spellAttribute(attribute, module)))].sort());
  return a === b || keysOf(a) === keysOf(b);
}
