/** `llvm.roundeven`, `llvm.memcpy.inline` and `llvm.expect.with.probability`, which each have an older relative. */
import { renameOverloads } from '../intrinsics/calls.js';
import type { ConversionStep } from '../step.js';

export const roundEvenAndRelatives: ConversionStep = {
  release: 11,
  down(conversion) {
    // Outside `strictfp` code, the rounding mode is to nearest and ties to even.
    renameOverloads(conversion, 'roundeven', 'rint');
    for (const fn of conversion.intrinsics('memcpy.inline'))
      conversion.dropHint("the 'inline' of llvm.memcpy.inline", fn);
    renameOverloads(conversion, 'memcpy.inline', 'memcpy');
    conversion.replaceCalls('expect.with.probability', (call) => {
      conversion.dropHint('llvm.expect.with.probability', call.function);
      return call.operand(0);
    });
  },
};
