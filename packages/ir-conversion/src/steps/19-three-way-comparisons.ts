/** `llvm.scmp` and `llvm.ucmp`. */
import type { Builder, IntegerPredicate, Value } from '@gpuir/ir-core';
import type { Call } from '../intrinsics/calls.js';
import type { ConversionStep } from '../step.js';

function expand(call: Call, builder: Builder, greater: IntegerPredicate, less: IntegerPredicate): Value {
  const [left, right] = call.arguments();
  const holds = (predicate: IntegerPredicate): Value =>
    builder.cast('zext', builder.icmp(predicate, left, right), call.type);
  return builder.binary('sub', holds(greater), holds(less));
}

export const threeWayComparisons: ConversionStep = {
  release: 19,
  down(conversion) {
    conversion.replaceCalls('scmp', (call, builder) => expand(call, builder, 'sgt', 'slt'));
    conversion.replaceCalls('ucmp', (call, builder) => expand(call, builder, 'ugt', 'ult'));
  },
};
