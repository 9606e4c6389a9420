/** An atomic access of a vector may be atomic in each lane alone. */
import type { ConversionStep } from '../step.js';

export const elementwiseAtomics: ConversionStep = {
  release: 23,
  down(conversion) {
    for (const opcode of ['load', 'store', 'atomicrmw'] as const) {
      const access = conversion.instructions(opcode).find((each) => each.hasFlag('elementwise'));
      if (access !== undefined) conversion.refuse(`'elementwise' on ${opcode}`, access, 23);
    }
  },
};
