/** `atomicrmw` of a vector of floating-point values. */
import { expandAtomics } from '../intrinsics/atomic-loops.js';
import { callOverloaded } from '../intrinsics/calls.js';
import type { ConversionStep } from '../step.js';

export const vectorAtomics: ConversionStep = {
  release: 19,
  down(conversion) {
    expandAtomics(
      conversion,
      {
        fadd: (builder, old, value) => builder.binary('fadd', old, value),
        fsub: (builder, old, value) => builder.binary('fsub', old, value),
        fmax: (builder, old, value) => callOverloaded(conversion, builder, 'maxnum', [old, value]),
        fmin: (builder, old, value) => callOverloaded(conversion, builder, 'minnum', [old, value]),
      },
      (atomic) => atomic.type.kind === 'vector',
    );
  },
};
