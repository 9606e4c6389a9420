/** `llvm.sadd.sat`, `llvm.uadd.sat`, `llvm.ssub.sat` and `llvm.usub.sat`. */
import type { Builder, Value } from '@gpuir/ir-core';
import { number, signBit, widthOf } from '../intrinsics/arithmetic.js';
import type { Call } from '../intrinsics/calls.js';
import type { ConversionStep } from '../step.js';

function signed(call: Call, builder: Builder, opcode: 'add' | 'sub'): Value {
  const { type } = call;
  const [left, right] = call.arguments();
  const wrapped = builder.binary(opcode, left, right);
  // It overflows if the result's sign differs from the left operand's, and the right one pushed that way.
  const pushed = builder.binary('xor', right, opcode === 'add' ? wrapped : left);
  const overflow = builder.binary('and', builder.binary('xor', left, wrapped), pushed);
  const sign = builder.binary('ashr', wrapped, number(type, widthOf(type) - 1));
  const bound = builder.binary('xor', sign, number(type, signBit(type)));
  return builder.select(builder.icmp('slt', overflow, number(type, 0)), bound, wrapped);
}

export const saturatingArithmetic: ConversionStep = {
  release: 8,
  down(conversion) {
    conversion.replaceCalls('sadd.sat', (call, builder) => signed(call, builder, 'add'));
    conversion.replaceCalls('ssub.sat', (call, builder) => signed(call, builder, 'sub'));
    conversion.replaceCalls('uadd.sat', (call, builder) => {
      const sum = builder.binary('add', call.operand(0), call.operand(1));
      return builder.select(builder.icmp('ult', sum, call.operand(0)), number(call.type, -1), sum);
    });
    conversion.replaceCalls('usub.sat', (call, builder) => {
      const [left, right] = call.arguments();
      return builder.select(builder.icmp('ult', left, right), number(call.type, 0), builder.binary('sub', left, right));
    });
  },
};
