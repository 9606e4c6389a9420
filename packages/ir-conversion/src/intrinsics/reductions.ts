/** Expands the reduction of a vector, lane by lane and in order. */
import type { Builder, Value, VectorType } from '@gpuir/ir-core';
import type { Call } from './calls.js';

/** Undefined for a scalable vector. The vector is the call's last argument; one before it is the starting value. */
export function reduceLanes(
  call: Call,
  builder: Builder,
  combine: (left: Value, right: Value) => Value,
): Value | undefined {
  const vector = call.operand(call.argumentCount - 1);
  const { length, scalable } = vector.type as VectorType;
  if (scalable) return undefined;
  let result = call.argumentCount > 1 ? call.operand(0) : undefined;
  for (let index = 0; index < length; index++) {
    const lane = builder.extractelement(vector, index);
    result = result === undefined ? lane : combine(result, lane);
  }
  return result;
}
