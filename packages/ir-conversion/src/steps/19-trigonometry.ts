/** `llvm.tan`, the inverse functions and the hyperbolic ones. */
import { callLibrary } from '../intrinsics/library-calls.js';
import type { ConversionStep } from '../step.js';

export const trigonometry: ConversionStep = {
  release: 19,
  down(conversion) {
    conversion.replaceCalls(/^(?:tan|asin|acos|atan|sinh|cosh|tanh)$/, (call, builder) =>
      callLibrary(conversion, call, builder),
    );
  },
};
