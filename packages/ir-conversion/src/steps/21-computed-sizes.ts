/** The size of a type and the offset of a member may be computed at run time. */
import type { ConversionStep } from '../step.js';

export const computedSizes: ConversionStep = {
  release: 21,
  down(conversion) {
    for (const type of conversion.nodes('DIBasicType', 'DICompositeType', 'DIDerivedType', 'DIStringType')) {
      for (const field of ['size', 'offset']) {
        if (typeof type.get(field) !== 'object') continue;
        const bits = type.getNumber(field);
        if (type.getNode(field)) conversion.dropDebugInfo(`the ${field} of a type, which is computed`);
        if (bits === undefined) type.delete(field);
        else type.set(field, bits);
      }
    }
  },
};
