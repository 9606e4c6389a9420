/** `llvm.sincos` and `llvm.atan2`. */
import { undef, type Value } from '@gpuir/ir-core';
import { callOverloaded } from '../intrinsics/calls.js';
import { callLibrary } from '../intrinsics/library-calls.js';
import { fastMathOf } from '../intrinsics/arithmetic.js';
import type { ConversionStep } from '../step.js';

export const sineAndCosine: ConversionStep = {
  release: 20,
  down(conversion) {
    conversion.replaceCalls('atan2', (call, builder) => callLibrary(conversion, call, builder));
    conversion.replaceCalls('sincos', (call, builder) =>
      ['sin', 'cos'].reduce<Value>((pair, base, index) => {
        return builder.insertvalue(
          pair,
          callOverloaded(conversion, builder, base, call.arguments(), fastMathOf(call)),
          [index],
        );
      }, undef(call.type)),
    );
  },
};
