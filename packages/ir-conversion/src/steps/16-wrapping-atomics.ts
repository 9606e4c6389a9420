/** `atomicrmw uinc_wrap` and `udec_wrap`. */
import { number } from '../intrinsics/arithmetic.js';
import { expandAtomics } from '../intrinsics/atomic-loops.js';
import type { ConversionStep } from '../step.js';

export const wrappingAtomics: ConversionStep = {
  release: 16,
  down(conversion) {
    expandAtomics(conversion, {
      uinc_wrap(builder, old, bound) {
        const next = builder.binary('add', old, number(old.type, 1));
        return builder.select(builder.icmp('uge', old, bound), number(old.type, 0), next);
      },
      udec_wrap(builder, old, bound) {
        // Zero wraps round to the largest number, so one test finds both cases.
        const next = builder.binary('sub', old, number(old.type, 1));
        return builder.select(builder.icmp('uge', next, bound), bound, next);
      },
    });
  },
};
