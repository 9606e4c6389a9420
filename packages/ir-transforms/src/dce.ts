/**
 * `dce`: erases instructions whose result is unused and that have no effect.
 *
 *     %square = mul i32 %x, %x            ret i32 %x
 *     %unused = add i32 %square, 1   =>
 *     ret i32 %x
 *
 * A debug value that named an erased instruction says from then on that the variable is optimized out.
 */
import { callModels } from '@gpuir/ir-analysis';
import { defineFunctionPass } from '@gpuir/pass-registry';
import { eraseIfDead } from './editing/dead-instructions.js';

export const dce = defineFunctionPass({
  name: 'dce',
  description: 'Erase instructions that have no use and no effect',
  run(fn, { extensions, count }) {
    const erased = eraseIfDead(fn.instructions(), extensions(callModels));
    if (erased > 0) count('instructions erased', erased);
  },
});
