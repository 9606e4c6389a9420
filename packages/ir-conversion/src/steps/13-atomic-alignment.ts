/** `atomicrmw` and `cmpxchg` state their alignment. Before, it was their size. */
import type { ConversionStep } from '../step.js';

export const atomicAlignment: ConversionStep = {
  release: 13,
  down(conversion) {
    for (const atomic of [...conversion.instructions('atomicrmw'), ...conversion.instructions('cmpxchg')]) {
      if (atomic.alignment < conversion.module.dataLayout.storeSizeOf(atomic.accessType)) {
        conversion.refuse(`${atomic.opcode} that is aligned to less than its size`, atomic, 13);
      }
      atomic.setAlignment(undefined);
    }
  },
};
