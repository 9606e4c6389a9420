/** `llvm.fake.use`, which keeps a value alive for a debugger; and `llvm.stepvector` is no longer experimental. */
import { renameOverloads } from '../intrinsics/calls.js';
import type { ConversionStep } from '../step.js';

export const fakeUses: ConversionStep = {
  release: 20,
  down(conversion) {
    conversion.replaceCalls('fake.use', (call) => {
      conversion.dropHint('llvm.fake.use', call.function);
      return null;
    });
    renameOverloads(conversion, 'stepvector', 'experimental.stepvector');
  },
  up: (conversion) => renameOverloads(conversion, 'experimental.stepvector', 'stepvector'),
};
