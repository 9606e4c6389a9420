/** `atomicrmw fmax` and `fmin`, and `xchg` of a pointer. */
import { exchangeAsIntegers, expandAtomics } from '../intrinsics/atomic-loops.js';
import { callOverloaded } from '../intrinsics/calls.js';
import type { ConversionStep } from '../step.js';

export const atomicExtremes: ConversionStep = {
  release: 15,
  down(conversion) {
    exchangeAsIntegers(conversion, 'pointer');
    expandAtomics(conversion, {
      fmax: (builder, old, value) => callOverloaded(conversion, builder, 'maxnum', [old, value]),
      fmin: (builder, old, value) => callOverloaded(conversion, builder, 'minnum', [old, value]),
    });
  },
};
