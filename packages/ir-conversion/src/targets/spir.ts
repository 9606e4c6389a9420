/** The step that is particular to SPIR, whose modules go on to `llvm-spirv`. */
import { isFragment } from '../debug-info/expressions.js';
import { rewriteExpressions } from '../debug-info/statements.js';
import type { ConversionStep } from '../step.js';
import { argumentLists } from '../steps/13-argument-lists.js';

/** Up to its release 14 the translator aborts on `DW_OP_lit0`, and on each of LLVM's own operations but a fragment. */
export const spirLocations: ConversionStep = {
  release: 15,
  appliesTo: ({ triple }) => /^spir(?:64)?(?:-|$)/.test(triple),
  down(conversion) {
    argumentLists.down!(conversion);
    rewriteExpressions(conversion, (operations) => {
      const unknown = operations.find((each) => each.name.startsWith('DW_OP_LLVM_') && !isFragment(each));
      if (unknown !== undefined) return `${unknown.name}, on which llvm-spirv aborts`;
      if (!operations.some(({ name }) => name === 'DW_OP_lit0')) return undefined;
      return operations.map((each) => (each.name === 'DW_OP_lit0' ? { name: 'DW_OP_constu', arguments: [0] } : each));
    });
  },
};
