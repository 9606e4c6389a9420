/** `captures(none)` took the place of `nocapture`. The other forms of it say less than that. */
import { replaceEverywhere } from '../attribute-edits.js';
import type { ConversionStep } from '../step.js';

export const captures: ConversionStep = {
  release: 21,
  attributesDown: (list, owner, conversion) =>
    replaceEverywhere(list, 'captures', (attribute) => {
      if (attribute.form === 'captures' && attribute.result === 0 && attribute.other === 0) return ['nocapture'];
      conversion.dropHint('the attribute captures(...)', owner);
      return [];
    }),
  attributesUp: (list) =>
    replaceEverywhere(list, 'nocapture', () => [{ form: 'captures', name: 'captures', result: 0, other: 0 }]),
};
