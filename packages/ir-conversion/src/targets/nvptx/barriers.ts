/** The barriers of a block, which LLVM 21 and 22 renamed as `llvm.nvvm.barrier.cta.*`. */
import { constantInt, isNullValue } from '@gpuir/ir-core';
import { number, resize } from '../../intrinsics/arithmetic.js';
import { callNamed, changeCalls, renameOverloads } from '../../intrinsics/calls.js';
import type { ConversionStep } from '../../step.js';

const REDUCTIONS = ['popc', 'and', 'or'];

/** Each old name with the new one. */
const NAMES = {
  'barrier.n': 'aligned.all',
  'bar.sync': 'aligned.all',
  barrier: 'aligned.count',
  'barrier.sync': 'all',
  'barrier.sync.cnt': 'count',
};

export const synchronizingBarriers: ConversionStep = {
  release: 21,
  down(conversion) {
    for (const fn of conversion.intrinsics('nvvm.barrier.cta.sync.aligned.all')) {
      changeCalls(conversion, fn, (call) =>
        isNullValue(call.operand(0))
          ? { name: 'llvm.nvvm.barrier0', arguments: [] }
          : { name: 'llvm.nvvm.barrier.n', arguments: [0] },
      );
    }
    renameOverloads(conversion, 'nvvm.barrier.cta.sync.all', 'nvvm.barrier.sync');
    renameOverloads(conversion, 'nvvm.barrier.cta.sync.count', 'nvvm.barrier.sync.cnt');
  },
  up(conversion) {
    const zero = constantInt(conversion.module.types.i32, 0);
    for (const fn of conversion.intrinsics('nvvm.barrier0')) {
      changeCalls(conversion, fn, () => ({ name: 'llvm.nvvm.barrier.cta.sync.aligned.all', arguments: [zero] }));
    }
    for (const [old, form] of Object.entries(NAMES))
      renameOverloads(conversion, `nvvm.${old}`, `nvvm.barrier.cta.sync.${form}`);
  },
};

/** The old ones take and give an `i32` where the new ones have an `i1`, and know only barrier 0. */
export const reducingBarriers: ConversionStep = {
  release: 22,
  down(conversion) {
    const { i32 } = conversion.module.types;
    for (const operation of REDUCTIONS) {
      conversion.replaceCalls(`nvvm.barrier.cta.red.${operation}.aligned.all`, (call, builder) => {
        if (!isNullValue(call.operand(0))) return undefined;
        const vote = builder.cast('zext', call.operand(1), i32);
        const result = callNamed(conversion, builder, `llvm.nvvm.barrier0.${operation}`, i32, [vote]);
        return call.type === i32 ? result : builder.icmp('ne', result, number(i32, 0));
      });
    }
  },
  up(conversion) {
    const { i1, i32 } = conversion.module.types;
    for (const operation of REDUCTIONS) {
      conversion.replaceCalls(`nvvm.barrier0.${operation}`, (call, builder) => {
        const args = [number(i32, 0), builder.icmp('ne', call.operand(0), number(i32, 0))];
        const name = `llvm.nvvm.barrier.cta.red.${operation}.aligned.all`;
        return resize(
          builder,
          callNamed(conversion, builder, name, operation === 'popc' ? i32 : i1, args),
          i32,
          'zext',
        );
      });
    }
  },
};
