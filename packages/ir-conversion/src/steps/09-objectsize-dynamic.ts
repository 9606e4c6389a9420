/** `llvm.objectsize` may be allowed to compute its answer at run time. It may always answer "unknown" instead. */
import { constantInt } from '@gpuir/ir-core';
import { changeCalls } from '../intrinsics/calls.js';
import type { ConversionStep } from '../step.js';

export const dynamicObjectSize: ConversionStep = {
  release: 9,
  down(conversion) {
    for (const fn of conversion.intrinsics('objectsize')) {
      if (fn.functionType.parameters.length === 4)
        changeCalls(conversion, fn, (_call, _builder, name) => ({ name, arguments: [0, 1, 2] }));
    }
  },
  up(conversion) {
    const no = constantInt(conversion.module.types.i1, false);
    for (const fn of conversion.intrinsics('objectsize')) {
      if (fn.functionType.parameters.length === 3)
        changeCalls(conversion, fn, (_call, _builder, name) => ({ name, arguments: [0, 1, 2, no] }));
    }
  },
};
