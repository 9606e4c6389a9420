/** `llvm.vector.reduce.fminimum` and `fmaximum`. */
import { callOverloaded } from '../intrinsics/calls.js';
import { fastMathOf } from '../intrinsics/arithmetic.js';
import { reduceLanes } from '../intrinsics/reductions.js';
import type { ConversionStep } from '../step.js';

export const minimumReductions: ConversionStep = {
  release: 17,
  down(conversion) {
    for (const base of ['minimum', 'maximum']) {
      conversion.replaceCalls(`vector.reduce.f${base}`, (call, builder) =>
        reduceLanes(call, builder, (left, right) =>
          callOverloaded(conversion, builder, base, [left, right], fastMathOf(call)),
        ),
      );
    }
  },
};
