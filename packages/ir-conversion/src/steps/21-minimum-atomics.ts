/** `atomicrmw fmaximum` and `fminimum`. */
import { expandAtomics } from '../intrinsics/atomic-loops.js';
import { callOverloaded } from '../intrinsics/calls.js';
import type { ConversionStep } from '../step.js';

export const minimumAtomics: ConversionStep = {
  release: 21,
  down(conversion) {
    expandAtomics(conversion, {
      fmaximum: (builder, old, value) => callOverloaded(conversion, builder, 'maximum', [old, value]),
      fminimum: (builder, old, value) => callOverloaded(conversion, builder, 'minimum', [old, value]),
    });
  },
};
