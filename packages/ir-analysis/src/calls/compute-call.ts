/** Applies the meaning of a pure call to whole arguments: lane by lane, with poison and the fast-math flags. */
import type { CallSite, Type } from '@gpuir/ir-core';
import { encodingOf } from '../arithmetic/float-encoding.js';
import { breaksPromise } from '../arithmetic/operations.js';
import { type Flagged, numberTypeOf, type Scalar } from '../arithmetic/scalar.js';
import type { CallMeaning } from './call-model.js';

export function laneCountOf(type: Type): number {
  return type.kind === 'vector' ? type.length : 1;
}

/** The fields of a struct result, or else the result alone. */
export function resultTypesOf(call: CallSite): readonly Type[] {
  return call.type.kind === 'struct' ? call.type.fields : [call.type];
}

function underFlags(type: Type, value: Scalar, flags: Flagged): Scalar {
  const scalar = numberTypeOf(type);
  const format = scalar?.kind === 'float' ? encodingOf(scalar) : undefined;
  return format !== undefined && value !== 'poison' && breaksPromise(format, value, flags) ? 'poison' : value;
}

function areNumbers(values: readonly Scalar[]): values is readonly bigint[] {
  return !values.includes('poison');
}

/**
 * What the call gives for these arguments, each a list of its lanes (a scalar has one). The result is flat: field by
 * field, then lane by lane. A poison operand makes its lane poison. Undefined if the meaning declines.
 */
export function computeCall(
  call: CallSite,
  meaning: CallMeaning,
  operands: readonly (readonly Scalar[])[],
  flags: Flagged = call,
): Scalar[] | undefined {
  const types = resultTypesOf(call);
  if (types.length === 0 || !types.every(numberTypeOf)) return undefined;
  const inputs = operands.map((lanes, i) => lanes.map((lane) => underFlags(call.operand(i).type, lane, flags)));
  if (meaning.reduce !== undefined) {
    const numbers: readonly (readonly Scalar[])[] = inputs;
    const result = numbers.every(areNumbers) ? meaning.reduce(numbers, call) : 'poison';
    return result === undefined ? undefined : [underFlags(call.type, result, flags)];
  }
  const count = laneCountOf(types[0]);
  if (meaning.compute === undefined || types.some((type) => laneCountOf(type) !== count)) return undefined;
  if (inputs.some((lanes) => lanes.length !== 1 && lanes.length !== count)) return undefined;
  const results = new Array<Scalar>(types.length * count).fill('poison');
  for (let lane = 0; lane < count; lane++) {
    const numbers = inputs.map((lanes) => lanes[lanes.length === 1 ? 0 : lane]);
    if (!areNumbers(numbers)) continue;
    const result = meaning.compute(numbers, call);
    if (result === 'poison') continue;
    const fields = typeof result === 'bigint' ? [result] : result;
    if (fields?.length !== types.length) return undefined;
    fields.forEach((field, i) => (results[i * count + lane] = underFlags(types[i], field, flags)));
  }
  return results;
}
