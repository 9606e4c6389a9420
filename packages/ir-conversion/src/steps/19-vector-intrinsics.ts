/** Four intrinsics on vectors are no longer experimental. */
import { constantAggregate, constantInt, undef, type VectorType } from '@gpuir/ir-core';
import { renameOverloads } from '../intrinsics/calls.js';
import type { ConversionStep } from '../step.js';

const NAMES = ['vector.reverse', 'vector.splice', 'vector.interleave2', 'vector.deinterleave2'];

export const vectorIntrinsics: ConversionStep = {
  release: 19,
  down(conversion) {
    conversion.replaceCalls('vector.reverse', (call, builder) => {
      const { length, scalable, types } = call.type as VectorType;
      if (scalable) return undefined;
      const lanes = Array.from({ length }, (_, lane) => constantInt(types.i32, length - 1 - lane));
      return builder.shufflevector(
        call.operand(0),
        undef(call.type),
        constantAggregate(types.vector(types.i32, length), lanes),
      );
    });
    for (const name of NAMES) renameOverloads(conversion, name, `experimental.${name}`);
  },
  up: (conversion) => NAMES.forEach((name) => renameOverloads(conversion, `experimental.${name}`, name)),
};
