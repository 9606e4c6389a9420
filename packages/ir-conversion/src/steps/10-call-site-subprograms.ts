/** A function that is only declared may have a subprogram, which describes its calls. */
import type { ConversionStep } from '../step.js';

export const callSiteSubprograms: ConversionStep = {
  release: 10,
  down(conversion) {
    for (const fn of conversion.module.functions()) {
      if (!fn.isDeclaration || fn.getMetadata('dbg') === undefined) continue;
      conversion.dropHint('the subprogram of a declaration', fn);
      fn.setMetadata('dbg', undefined);
    }
  },
};
