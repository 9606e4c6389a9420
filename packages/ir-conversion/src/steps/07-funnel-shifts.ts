/** `llvm.fshl` and `llvm.fshr`. */
import type { Builder, Value } from '@gpuir/ir-core';
import { number, widthOf } from '../intrinsics/arithmetic.js';
import type { Call } from '../intrinsics/calls.js';
import type { ConversionStep } from '../step.js';

function expand(call: Call, builder: Builder, isLeft: boolean): Value {
  const { type } = call;
  const [high, low, amount] = call.arguments();
  const width = widthOf(type);
  const [kept, entering] = isLeft ? [high, low] : [low, high];
  if (width === 1) return kept;
  const [forward, backward] = isLeft ? (['shl', 'lshr'] as const) : (['lshr', 'shl'] as const);
  const shift = builder.binary('urem', amount, number(type, width));
  // In two steps, since one shift by the whole width would be poison.
  const rest = builder.binary('sub', number(type, width - 1), shift);
  const entered = builder.binary(backward, builder.binary(backward, entering, number(type, 1)), rest);
  return builder.binary('or', builder.binary(forward, kept, shift), entered);
}

export const funnelShifts: ConversionStep = {
  release: 7,
  down(conversion) {
    conversion.replaceCalls('fshl', (call, builder) => expand(call, builder, true));
    conversion.replaceCalls('fshr', (call, builder) => expand(call, builder, false));
  },
};
