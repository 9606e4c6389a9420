/** `llvm.lrint` and `llvm.llrint`, and later `llvm.lround` and `llvm.llround`, take vectors. */
import type { Release } from '@gpuir/ir-core';
import { callOverloaded } from '../intrinsics/calls.js';
import type { ConversionStep } from '../step.js';

function roundingStep(release: Release, rounding: string): ConversionStep {
  return {
    release,
    down(conversion) {
      conversion.replaceCalls(new RegExp(`^ll?${rounding}$`), (call, builder) => {
        if (call.type.kind !== 'vector') return undefined;
        return builder.cast('fptosi', callOverloaded(conversion, builder, rounding, call.arguments()), call.type);
      });
    },
  };
}

export const vectorRounding: readonly ConversionStep[] = [roundingStep(18, 'rint'), roundingStep(20, 'round')];
