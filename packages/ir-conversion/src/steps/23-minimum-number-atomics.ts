/** `atomicrmw fmaximumnum` and `fminimumnum`. */
import { expandAtomics } from '../intrinsics/atomic-loops.js';
import { callOverloaded } from '../intrinsics/calls.js';
import type { ConversionStep } from '../step.js';

export const minimumNumberAtomics: ConversionStep = {
  release: 23,
  down(conversion) {
    expandAtomics(conversion, {
      fmaximumnum: (builder, old, value) => callOverloaded(conversion, builder, 'maximumnum', [old, value]),
      fminimumnum: (builder, old, value) => callOverloaded(conversion, builder, 'minimumnum', [old, value]),
    });
  },
};
