/** The step that is particular to SPIR, whose modules go on to `llvm-spirv`. */
import { rewriteExpressions } from '../debug-info/statements.js';
import type { ConversionStep } from '../step.js';
import { argumentLists } from '../steps/13-argument-lists.js';

/** The operations of `OpenCL.DebugInfo.100`. Up to its release 14 the translator aborts on any other. */
const OPERATIONS: ReadonlySet<string> = new Set([
  ...['DW_OP_deref', 'DW_OP_xderef', 'DW_OP_swap', 'DW_OP_constu', 'DW_OP_stack_value'],
  ...['DW_OP_plus', 'DW_OP_minus', 'DW_OP_plus_uconst', 'DW_OP_bit_piece', 'DW_OP_LLVM_fragment'],
]);

export const spirLocations: ConversionStep = {
  release: 15,
  appliesTo: ({ triple }) => /^spir(?:64)?(?:-|$)/.test(triple),
  down(conversion) {
    argumentLists.down!(conversion);
    rewriteExpressions(conversion, (written) => {
      if (written.every(({ name }) => OPERATIONS.has(name))) return undefined;
      const operations = written.map((each) =>
        each.name === 'DW_OP_lit0' ? { name: 'DW_OP_constu', arguments: [0] } : each,
      );
      const unknown = operations.find(({ name }) => !OPERATIONS.has(name));
      return unknown === undefined ? operations : `${unknown.name}, on which llvm-spirv aborts`;
    });
  },
};
