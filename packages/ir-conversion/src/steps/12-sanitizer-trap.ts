/** `llvm.ubsantrap`, a trap that says which check failed. */
import { changeCalls } from '../intrinsics/calls.js';
import type { ConversionStep } from '../step.js';

export const sanitizerTrap: ConversionStep = {
  release: 12,
  down(conversion) {
    for (const fn of conversion.intrinsics('ubsantrap')) {
      conversion.dropHint('the code of llvm.ubsantrap', fn);
      changeCalls(conversion, fn, () => ({ name: 'llvm.trap', arguments: [] }));
    }
  },
};
