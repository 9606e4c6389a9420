/** `llvm.minimumnum` and `llvm.maximumnum`. Before, `minnum` and `maxnum` did the same but for the order of zeros. */
import type { Builder, Value } from '@gpuir/ir-core';
import type { Conversion } from '../conversion.js';
import { fastMathOf, floatFieldsOf, orderZeros } from '../intrinsics/arithmetic.js';
import { type Call, callOverloaded } from '../intrinsics/calls.js';
import type { ConversionStep } from '../step.js';

function expand(conversion: Conversion, call: Call, builder: Builder, wanted: 'least' | 'greatest'): Value | undefined {
  const isOrdered = !call.hasFlag('nsz');
  if (isOrdered && floatFieldsOf(call.type) === undefined) return undefined;
  const [left, right] = call.arguments();
  // Back ends disagree on what `minnum` makes of a signalling NaN, so it meets one only when both operands are NaNs.
  const unlessNan = (value: Value, other: Value): Value =>
    call.hasFlag('nnan') || (value.kind === 'float' && !Number.isNaN(value.value))
      ? value
      : builder.select(builder.fcmp('uno', value, value), other, value);
  const operands = [unlessNan(left, right), unlessNan(right, left)];
  const result = callOverloaded(
    conversion,
    builder,
    wanted === 'least' ? 'minnum' : 'maxnum',
    operands,
    fastMathOf(call),
  );
  return isOrdered ? orderZeros(builder, wanted, left, right, result) : result;
}

export const minimumNumber: ConversionStep = {
  release: 20,
  down(conversion) {
    conversion.replaceCalls('minimumnum', (call, builder) => expand(conversion, call, builder, 'least'));
    conversion.replaceCalls('maximumnum', (call, builder) => expand(conversion, call, builder, 'greatest'));
  },
};
