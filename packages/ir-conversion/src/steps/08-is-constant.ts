/** `llvm.is.constant`, which may always say no of what is not a constant yet. */
import { number } from '../intrinsics/arithmetic.js';
import type { ConversionStep } from '../step.js';

export const constantTest: ConversionStep = {
  release: 8,
  down(conversion) {
    conversion.replaceCalls('is.constant', (call) => {
      const { kind } = call.operand(0);
      return number(call.type, kind === 'int' || kind === 'float' ? 1 : 0);
    });
  },
};
