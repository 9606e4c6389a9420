/** An analysis: how many bytes each alloca of a function takes. An alloca whose count is not constant is left out. */
import { defineFunctionAnalysis } from '@gpuir/pass-registry';

export const stackUsage = defineFunctionAnalysis({
  name: 'stack-usage',
  description: 'The bytes of stack that each fixed-size alloca takes',
  reads: 'function',
  run(fn) {
    const sizes = new Map();
    for (const slot of fn.instructions()) {
      if (slot.opcode !== 'alloca' || (slot.count && slot.count.kind !== 'int')) continue;
      sizes.set(slot, fn.module.dataLayout.allocSizeOf(slot.allocatedType) * Number(slot.count?.unsigned ?? 1));
    }
    return { sizes, total: [...sizes.values()].reduce((sum, size) => sum + size, 0) };
  },
  // This is all that `print<stack-usage>` and `gpuir analyze stack-usage` need.
  describe: ({ sizes, total }, fn) => ({
    fn,
    fields: { bytes: total },
    value: (value) =>
      sizes.has(value) ? { fields: { bytes: sizes.get(value) }, comment: `${sizes.get(value)} bytes` } : undefined,
  }),
});
