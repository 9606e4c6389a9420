/** `!range` may be put on a vector. */
import type { ConversionStep } from '../step.js';

export const vectorRanges: ConversionStep = {
  release: 17,
  down(conversion) {
    for (const instruction of [...conversion.instructions('load'), ...conversion.instructions('call')]) {
      if (instruction.type.kind !== 'vector' || instruction.getMetadata('range') === undefined) continue;
      conversion.dropHint('!range on a vector', instruction);
      instruction.setMetadata('range', undefined);
    }
  },
};
