/** `llvm.minimum` and `llvm.maximum`, which hand on a NaN and put -0 below +0. */
import type { Builder, Value } from '@gpuir/ir-core';
import { floatFieldsOf, orderZeros } from '../intrinsics/arithmetic.js';
import type { Call } from '../intrinsics/calls.js';
import type { ConversionStep } from '../step.js';

function expand(call: Call, builder: Builder, wanted: 'least' | 'greatest'): Value | undefined {
  if (floatFieldsOf(call.type) === undefined) return undefined;
  const [left, right] = call.arguments();
  const chosen = builder.select(builder.fcmp(wanted === 'least' ? 'olt' : 'ogt', left, right), left, right);
  const ordered = orderZeros(builder, wanted, left, right, chosen);
  return builder.select(builder.fcmp('uno', left, right), builder.binary('fadd', left, right), ordered);
}

export const minimum: ConversionStep = {
  release: 8,
  down(conversion) {
    conversion.replaceCalls('minimum', (call, builder) => expand(call, builder, 'least'));
    conversion.replaceCalls('maximum', (call, builder) => expand(call, builder, 'greatest'));
  },
};
