/**
 * `sroa`: takes structs and arrays on the stack apart, and turns the parts into SSA values.
 *
 *     %pair = alloca { i32, float }
 *     call void @llvm.memcpy(ptr %pair, ptr %p, i64 8)         %0 = getelementptr inbounds i8, ptr %p, i64 4
 *     %second = getelementptr i8, ptr %pair, i64 4       =>    %1 = load float, ptr %0
 *     %v = load float, ptr %second                             ret float %1
 *     ret float %v
 *
 * A slot is taken apart only if its address goes nowhere but to accesses at constant offsets, so nothing else can see it.
 */
import { dominatorTree } from '@gpuir/ir-analysis';
import { splitSlots } from '@gpuir/ir-editing';
import { defineFunctionPass } from '@gpuir/pass-registry';
import { keepLiteralsAllowed } from './dxil-literals.js';

export const sroa = defineFunctionPass({
  name: 'sroa',
  description: 'Split stack slots into their scalars, and promote those to SSA values',
  run(fn, { analysis, remark, decline, count }) {
    keepLiteralsAllowed(fn, () =>
      splitSlots(fn, { dominators: () => analysis(dominatorTree), remark, decline, count }),
    );
  },
});
