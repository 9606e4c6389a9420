/** `llvm.assume` may state facts in operand bundles. */
import type { ConversionStep } from '../step.js';

export const assumeBundles: ConversionStep = {
  release: 11,
  down(conversion) {
    conversion.replaceCalls('assume', (call, builder) => {
      if (call.bundles().length === 0) return undefined;
      conversion.dropHint('the bundles of llvm.assume', call.function);
      return call.operand(0).kind === 'int' ? null : builder.call(call.callee, call.arguments());
    });
  },
};
