/** A namespace lost its file and line, and an import gained a file to go with its line. */
import type { ConversionStep } from '../step.js';

export const declarationPlaces: ConversionStep = {
  release: 5,
  up(conversion) {
    for (const namespace of conversion.nodes('DINamespace'))
      for (const field of ['file', 'line']) namespace.delete(field);
    for (const entity of conversion.nodes('DIImportedEntity')) if (!entity.getNode('file')) entity.delete('line');
  },
};
