/** `fneg`. Before it, subtraction from -0 was the definition of negation. */
import { number } from '../intrinsics/arithmetic.js';
import type { ConversionStep } from '../step.js';

export const negation: ConversionStep = {
  release: 8,
  down(conversion) {
    conversion.replaceInstructions('fneg', (fneg, builder) =>
      builder.binary('fsub', number(fneg.type, -0), fneg.value, { flags: fneg.flags() }),
    );
  },
};
