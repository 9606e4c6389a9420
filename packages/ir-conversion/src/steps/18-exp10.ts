/** `llvm.exp10`. */
import { callLibrary } from '../intrinsics/library-calls.js';
import type { ConversionStep } from '../step.js';

export const powersOfTen: ConversionStep = {
  release: 18,
  down(conversion) {
    conversion.replaceCalls('exp10', (call, builder) => callLibrary(conversion, call, builder));
  },
};
