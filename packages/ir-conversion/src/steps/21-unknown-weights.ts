/** `!prof` may say that the weights are unknown, which its absence used to. */
import type { ConversionStep } from '../step.js';

export const unknownWeights: ConversionStep = {
  release: 21,
  down(conversion) {
    if (!conversion.nodes('').some((node) => node.getString(0) === 'unknown')) return;
    for (const fn of conversion.module.definitions()) {
      for (const owner of [fn, ...fn.instructions()]) {
        if (owner.getMetadata('prof')?.getString(0) === 'unknown') owner.setMetadata('prof', undefined);
      }
    }
  },
};
