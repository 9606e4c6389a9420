/** Folds a call of an intrinsic, or of an operation that a target gives a meaning to. */
import { type CallSite, type Constant, constantAggregate, elementOf, type Type } from '@gpuir/ir-core';
import { numberTypeOf, type Scalar } from '../arithmetic/scalar.js';
import type { CallMeaning } from '../calls/call-model.js';
import { computeCall, laneCountOf, resultTypesOf } from '../calls/compute-call.js';
import { MOST_MEMBERS } from '../offsets/constant-bytes.js';
import { isPredictable } from './float-environment.js';
import { constantOf, flagsToHonour, numberOf } from './lanes.js';

function hasFewLanes(type: Type): boolean {
  return type.kind !== 'vector' || (!type.scalable && type.length <= MOST_MEMBERS);
}

/** Declines for `undef`: what it allows differs from one operation to the next. */
function lanesOf(call: CallSite, value: Constant): Scalar[] | undefined {
  if (numberTypeOf(value.type) === undefined || !hasFewLanes(value.type)) return undefined;
  const lanes: Scalar[] = [];
  for (let i = 0; i < laneCountOf(value.type); i++) {
    const element = value.type.kind === 'vector' ? elementOf(value, i) : value;
    const lane = element?.kind === 'poison' ? 'poison' : element && numberOf(element);
    if (lane === undefined || !isPredictable(call, value.type, lane)) return undefined;
    lanes.push(lane);
  }
  return lanes;
}

export function foldCall(call: CallSite, meaning: CallMeaning, values: readonly Constant[]): Constant | undefined {
  const types = resultTypesOf(call);
  const operands = values.map((value) => lanesOf(call, value));
  if (!types.every(hasFewLanes) || !operands.every((lanes) => lanes !== undefined)) return undefined;
  const results = computeCall(call, meaning, operands, flagsToHonour(call));
  if (results === undefined) return undefined;
  const fields: Constant[] = [];
  for (const type of types) {
    const lanes = results.splice(0, laneCountOf(type));
    if (!lanes.every((lane) => isPredictable(call, type, lane))) return undefined;
    const elements = lanes.map((lane) => constantOf(numberTypeOf(type)!, lane));
    fields.push(type.kind === 'vector' ? constantAggregate(type, elements) : elements[0]);
  }
  return call.type.kind === 'struct' ? constantAggregate(call.type, fields) : fields[0];
}
