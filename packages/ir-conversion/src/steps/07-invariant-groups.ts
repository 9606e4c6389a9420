/** `llvm.invariant.group.barrier` became `llvm.launder.invariant.group`, and got a stronger twin. */
import { renameIntrinsic } from '../intrinsics/calls.js';
import { intrinsicName } from '../intrinsics/names.js';
import type { ConversionStep } from '../step.js';

export const invariantGroups: ConversionStep = {
  release: 7,
  down(conversion) {
    if (conversion.intrinsics(/^(?:launder|strip)\.invariant\.group$/).length === 0) return;
    // Without its barriers the promise would be false, so both go.
    conversion.replaceCalls(/^(?:launder|strip)\.invariant\.group$/, (call) => call.operand(0));
    for (const access of [...conversion.instructions('load'), ...conversion.instructions('store')]) {
      if (access.getMetadata('invariant.group') === undefined) continue;
      conversion.dropHint('!invariant.group', access);
      access.setMetadata('invariant.group', undefined);
    }
  },
  up(conversion) {
    for (const fn of conversion.intrinsics('invariant.group.barrier')) {
      renameIntrinsic(fn, intrinsicName('launder.invariant.group', fn.functionType.parameters));
    }
  },
};
