/** A target may name the threads that an atomic synchronizes with. To synchronize with all is always enough. */
import { ATOMIC_OPCODES, withSyncScope } from '../intrinsics/atomic-scopes.js';
import type { ConversionStep } from '../step.js';

export const syncScopes: ConversionStep = {
  release: 5,
  down(conversion) {
    for (const opcode of ATOMIC_OPCODES) {
      conversion.replaceInstructions(opcode, (atomic, builder) => {
        if (atomic.syncScope === '' || atomic.syncScope === 'singlethread') return undefined;
        conversion.dropHint('a syncscope, in favour of the whole system', atomic.function);
        return withSyncScope(atomic, builder, '');
      });
    }
  },
};
