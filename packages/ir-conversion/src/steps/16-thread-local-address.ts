/** `llvm.threadlocal.address`, and a new name for `llvm.flt.rounds`. */
import { renameOverloads } from '../intrinsics/calls.js';
import { castPointers } from '../pointers/casts.js';
import type { ConversionStep } from '../step.js';

export const threadLocalAddress: ConversionStep = {
  release: 16,
  down(conversion) {
    conversion.replaceCalls('threadlocal.address', (call, builder) =>
      castPointers(builder, call.operand(0), call.type),
    );
    renameOverloads(conversion, 'get.rounding', 'flt.rounds');
  },
  up: (conversion) => renameOverloads(conversion, 'flt.rounds', 'get.rounding'),
};
