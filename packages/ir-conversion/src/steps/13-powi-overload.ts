/** `llvm.powi` is overloaded on its exponent, which was always an `i32`. */
import { resize, widthOf } from '../intrinsics/arithmetic.js';
import { changeCalls } from '../intrinsics/calls.js';
import { intrinsicName } from '../intrinsics/names.js';
import { overloadStep } from '../intrinsics/overloads.js';
import type { ConversionStep } from '../step.js';

const names = overloadStep(13, [
  { names: /^powi$/, before: (type) => [type.returnType], after: (type) => type.parameters },
]);

export const powerOverload: ConversionStep = {
  ...names,
  down(conversion) {
    const { i32 } = conversion.module.types;
    for (const fn of conversion.intrinsics('powi')) {
      const { returnType, parameters } = fn.functionType;
      if (widthOf(parameters[1]) > 32) conversion.refuse(`@${fn.name}`, fn, 13);
      const name = intrinsicName('powi', [returnType]);
      changeCalls(conversion, fn, (call, builder) => ({
        name,
        arguments: [0, resize(builder, call.operand(1), i32, 'sext')],
      }));
    }
  },
};
