/** `llvm.fptosi.sat`, `llvm.fptoui.sat`, `llvm.sshl.sat` and `llvm.ushl.sat`. */
import type { Builder, Value } from '@gpuir/ir-core';
import { number, signBit, widthOf } from '../intrinsics/arithmetic.js';
import type { Call } from '../intrinsics/calls.js';
import type { ConversionStep } from '../step.js';

function convert(call: Call, builder: Builder, isSigned: boolean): Value {
  const { type } = call;
  const value = call.operand(0);
  const [least, end] = isSigned ? [-signBit(type), signBit(type)] : [0n, 2n * signBit(type)];
  // A bound that the format cannot hold becomes an infinity, which is then the only value to reach it.
  const beyond = (predicate: 'ole' | 'oge', bound: bigint): Value =>
    builder.fcmp(predicate, value, number(value.type, bound));
  let result: Value = builder.cast(isSigned ? 'fptosi' : 'fptoui', value, type);
  result = builder.select(beyond('ole', least), number(type, least), result);
  result = builder.select(beyond('oge', end), number(type, end - 1n), result);
  return builder.select(builder.fcmp('uno', value, value), number(type, 0), result);
}

function shift(call: Call, builder: Builder, isSigned: boolean): Value {
  const { type } = call;
  const [value, amount] = call.arguments();
  const shifted = builder.binary('shl', value, amount);
  const isExact = builder.icmp('eq', builder.binary(isSigned ? 'ashr' : 'lshr', shifted, amount), value);
  if (!isSigned) return builder.select(isExact, shifted, number(type, -1));
  const sign = builder.binary('ashr', value, number(type, widthOf(type) - 1));
  return builder.select(isExact, shifted, builder.binary('xor', sign, number(type, signBit(type) - 1n)));
}

export const saturatingConversions: ConversionStep = {
  release: 12,
  down(conversion) {
    conversion.replaceCalls('fptosi.sat', (call, builder) => convert(call, builder, true));
    conversion.replaceCalls('fptoui.sat', (call, builder) => convert(call, builder, false));
    conversion.replaceCalls('sshl.sat', (call, builder) => shift(call, builder, true));
    conversion.replaceCalls('ushl.sat', (call, builder) => shift(call, builder, false));
  },
};
