/** `llvm.memset.inline`. */
import { renameOverloads } from '../intrinsics/calls.js';
import type { ConversionStep } from '../step.js';

export const inlineMemset: ConversionStep = {
  release: 15,
  down(conversion) {
    for (const fn of conversion.intrinsics('memset.inline'))
      conversion.dropHint("the 'inline' of llvm.memset.inline", fn);
    renameOverloads(conversion, 'memset.inline', 'memset');
  },
};
