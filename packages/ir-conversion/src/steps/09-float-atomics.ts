/** `atomicrmw fadd` and `fsub`. */
import { expandAtomics } from '../intrinsics/atomic-loops.js';
import type { ConversionStep } from '../step.js';

export const floatAtomics: ConversionStep = {
  release: 9,
  down(conversion) {
    expandAtomics(conversion, {
      fadd: (builder, old, value) => builder.binary('fadd', old, value),
      fsub: (builder, old, value) => builder.binary('fsub', old, value),
    });
  },
};
