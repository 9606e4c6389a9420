/** `llvm.modf`. */
import { undef } from '@gpuir/ir-core';
import { number } from '../intrinsics/arithmetic.js';
import { callOverloaded } from '../intrinsics/calls.js';
import type { ConversionStep } from '../step.js';

export const integralParts: ConversionStep = {
  release: 21,
  down(conversion) {
    conversion.replaceCalls('modf', (call, builder) => {
      const value = call.operand(0);
      const whole = callOverloaded(conversion, builder, 'trunc', [value]);
      // An infinity is all whole, but less itself it would be a NaN.
      const rest = builder.select(
        builder.fcmp('oeq', value, whole),
        number(value.type, 0),
        builder.binary('fsub', value, whole),
      );
      const fraction = callOverloaded(conversion, builder, 'copysign', [rest, value]);
      return builder.insertvalue(builder.insertvalue(undef(call.type), fraction, [0]), whole, [1]);
    });
  },
};
