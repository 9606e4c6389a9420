/** `llvm.lround`, `llvm.llround`, `llvm.lrint` and `llvm.llrint`. */
import { callOverloaded } from '../intrinsics/calls.js';
import type { ConversionStep } from '../step.js';

export const roundingToIntegers: ConversionStep = {
  release: 9,
  down(conversion) {
    for (const rounding of ['round', 'rint']) {
      conversion.replaceCalls(new RegExp(`^ll?${rounding}$`), (call, builder) =>
        builder.cast('fptosi', callOverloaded(conversion, builder, rounding, call.arguments()), call.type),
      );
    }
  },
};
