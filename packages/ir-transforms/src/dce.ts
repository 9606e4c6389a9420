/**
 * `dce`: erases instructions whose result is unused and that have no effect.
 *
 *     %square = mul i32 %x, %x            ret i32 %x
 *     %unused = add i32 %square, 1   =>
 *     ret i32 %x
 *
 * A debug value that named an erased instruction computes it from the operands instead, where DWARF can.
 */
import { callModels, isRemovable } from '@gpuir/ir-analysis';
import { DeadCode } from '@gpuir/ir-editing';
import { defineFunctionPass } from '@gpuir/pass-registry';

export const dce = defineFunctionPass({
  name: 'dce',
  description: 'Erase instructions that have no use and no effect',
  run(fn, { extensions, count }) {
    const models = extensions(callModels);
    const erased = new DeadCode(fn, (each) => isRemovable(each, models)).sweep(fn.instructions());
    if (erased > 0) count('instructions erased', erased);
  },
});
