/**
 * `mem2reg`: turns stack slots that are only loaded and stored into SSA values.
 *
 *     %x = alloca i32                     br i1 %c, label %then, label %join
 *     store i32 1, ptr %x               then:
 *     br i1 %c, label %then, ...          br label %join
 *   then:                            =>  join:
 *     store i32 2, ptr %x                 %x.0 = phi i32 [ 1, %entry ], [ 2, %then ]
 *     br label %join                      ret i32 %x.0
 *   join:
 *     %v = load i32, ptr %x
 *     ret i32 %v
 */
import { dominatorTree } from '@gpuir/ir-analysis';
import { promoteSlots } from '@gpuir/ir-editing';
import { defineFunctionPass } from '@gpuir/pass-registry';
import { keepLiteralsAllowed } from './dxil-literals.js';

export const mem2reg = defineFunctionPass({
  name: 'mem2reg',
  description: 'Promote stack slots that are only loaded and stored to SSA values',
  run(fn, { analysis, remark, decline, count }) {
    keepLiteralsAllowed(fn, () =>
      promoteSlots(fn, { dominators: () => analysis(dominatorTree), remark, decline, count }),
    );
  },
});
