/** `llvm.objectsize` may be told that the size of a null pointer's object is unknown, rather than 0. */
import { constantInt, isNullValue } from '@gpuir/ir-core';
import { number } from '../intrinsics/arithmetic.js';
import { changeCalls } from '../intrinsics/calls.js';
import type { ConversionStep } from '../step.js';

export const objectSizeOfNull: ConversionStep = {
  release: 5,
  down(conversion) {
    conversion.replaceCalls('objectsize', (call) => {
      if (call.argumentCount < 3 || isNullValue(call.operand(2))) return undefined;
      conversion.dropHint('a call of llvm.objectsize, whose answer is now "unknown"', call.function);
      return number(call.type, isNullValue(call.operand(1)) ? -1 : 0);
    });
    for (const fn of conversion.intrinsics('objectsize'))
      changeCalls(conversion, fn, (_call, _builder, name) => ({ name, arguments: [0, 1] }));
  },
  up(conversion) {
    const no = constantInt(conversion.module.types.i1, false);
    for (const fn of conversion.intrinsics('objectsize')) {
      if (fn.functionType.parameters.length === 2)
        changeCalls(conversion, fn, (_call, _builder, name) => ({ name, arguments: [0, 1, no] }));
    }
  },
};
