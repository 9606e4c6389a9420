/** `llvm.vector.extract` and `llvm.vector.insert` are no longer experimental. On fixed vectors, each is a shuffle. */
import { type Builder, constantAggregate, constantInt, undef, type Value, type VectorType } from '@gpuir/ir-core';
import { type Call, renameOverloads } from '../intrinsics/calls.js';
import type { ConversionStep } from '../step.js';

const NAMES = ['vector.extract', 'vector.insert'];

function shuffle(builder: Builder, left: Value, right: Value, count: number, laneOf: (lane: number) => number): Value {
  const { types } = left.type;
  const lanes = Array.from({ length: count }, (_, lane) => constantInt(types.i32, laneOf(lane)));
  return builder.shufflevector(left, right, constantAggregate(types.vector(types.i32, count), lanes));
}

function expand(call: Call, builder: Builder): Value | undefined {
  const whole = call.operand(0);
  const index = call.operand(call.argumentCount - 1);
  const part = call.argumentCount === 3 ? call.operand(1) : call;
  const [outer, inner] = [whole.type, part.type] as VectorType[];
  if (outer.scalable || inner.scalable || index.kind !== 'int') return undefined;
  const first = Number(index.unsigned);
  if (part === call) return shuffle(builder, whole, undef(outer), inner.length, (lane) => first + lane);
  const widened = shuffle(builder, part, undef(inner), outer.length, (lane) => lane % inner.length);
  return shuffle(builder, whole, widened, outer.length, (lane) =>
    lane >= first && lane < first + inner.length ? outer.length + lane - first : lane,
  );
}

export const subvectors: ConversionStep = {
  release: 15,
  down(conversion) {
    for (const name of NAMES) {
      conversion.replaceCalls(name, expand);
      renameOverloads(conversion, name, `experimental.${name}`);
    }
  },
  up: (conversion) => NAMES.forEach((name) => renameOverloads(conversion, `experimental.${name}`, name)),
};
