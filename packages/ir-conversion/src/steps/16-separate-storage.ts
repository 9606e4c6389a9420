/** `llvm.assume` may say that two pointers are into different objects. */
import type { ConversionStep } from '../step.js';

export const separateStorage: ConversionStep = {
  release: 16,
  down(conversion) {
    conversion.replaceCalls('assume', (call, builder) => {
      const bundles = call.bundles().filter(({ tag }) => tag !== 'separate_storage');
      if (bundles.length === call.bundles().length) return undefined;
      conversion.dropHint("the assumption 'separate_storage'", call.function);
      return builder.call(call.callee, call.arguments(), { bundles });
    });
  },
};
