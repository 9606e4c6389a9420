/** `llvm.smax`, `llvm.smin`, `llvm.umax`, `llvm.umin` and `llvm.abs`. */
import { choose, number } from '../intrinsics/arithmetic.js';
import type { ConversionStep } from '../step.js';

const PREDICATES = { smax: 'sgt', smin: 'slt', umax: 'ugt', umin: 'ult' } as const;

export const integerExtremes: ConversionStep = {
  release: 12,
  down(conversion) {
    for (const [name, predicate] of Object.entries(PREDICATES)) {
      conversion.replaceCalls(name, (call, builder) => choose(builder, predicate, call.operand(0), call.operand(1)));
    }
    conversion.replaceCalls('abs', (call, builder) => {
      const [value, zero] = [call.operand(0), number(call.type, 0)];
      return builder.select(builder.icmp('slt', value, zero), builder.binary('sub', zero, value), value);
    });
  },
};
