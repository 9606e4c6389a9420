/** `llvm.vector.reduce.*` is no longer experimental. Not every back end had the older ones, so those are not used. */
import type { Builder, Flag, Value } from '@gpuir/ir-core';
import { choose, fastMathOf, number } from '../intrinsics/arithmetic.js';
import { callOverloaded, changeCalls, renameIntrinsic } from '../intrinsics/calls.js';
import { intrinsicName } from '../intrinsics/names.js';
import { reduceLanes } from '../intrinsics/reductions.js';
import type { ConversionStep } from '../step.js';

const OPCODES = ['add', 'mul', 'and', 'or', 'xor', 'fadd', 'fmul'] as const;
const PREDICATES = { smax: 'sgt', smin: 'slt', umax: 'ugt', umin: 'ult' } as const;
const INTRINSICS = { fmax: 'maxnum', fmin: 'minnum' };

export const vectorReductions: ConversionStep = {
  release: 12,
  down(conversion) {
    const expand = (
      name: string,
      combine: (builder: Builder, left: Value, right: Value, flags: Flag[]) => Value,
    ): void =>
      conversion.replaceCalls(`vector.reduce.${name}`, (call, builder) =>
        reduceLanes(call, builder, (left, right) => combine(builder, left, right, fastMathOf(call))),
      );
    for (const opcode of OPCODES)
      expand(opcode, (builder, left, right, flags) => builder.binary(opcode, left, right, { flags }));
    for (const [name, predicate] of Object.entries(PREDICATES))
      expand(name, (builder, left, right) => choose(builder, predicate, left, right));
    for (const [name, base] of Object.entries(INTRINSICS)) {
      expand(name, (builder, left, right, flags) => callOverloaded(conversion, builder, base, [left, right], flags));
    }
  },
  up(conversion) {
    for (const fn of conversion.intrinsics(/^experimental\.vector\.reduce\b/)) {
      const [, second, operation] = /reduce\.(v2\.)?(\w+)/.exec(fn.name)!;
      const { parameters } = fn.functionType;
      const name = intrinsicName(`vector.reduce.${operation}`, parameters.slice(-1));
      if (second !== undefined || parameters.length === 1) {
        renameIntrinsic(fn, name);
        continue;
      }
      // The first version ignored its starting value where the call was `fast`.
      const neutral = number(parameters[0], operation === 'fadd' ? -0 : 1);
      changeCalls(conversion, fn, (call) => ({ name, arguments: [call.hasFlag('fast') ? neutral : 0, 1] }));
    }
  },
};
