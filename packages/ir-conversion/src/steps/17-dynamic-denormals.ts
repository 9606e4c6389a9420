/** The denormal mode may be `dynamic`. Older releases take a mode that they do not know for an error. */
import { stringAttribute, stringValueOf } from '../attribute-edits.js';
import type { ConversionStep } from '../step.js';

export const dynamicDenormals: ConversionStep = {
  release: 17,
  attributesDown(list, owner, conversion) {
    // IEEE's is one of the modes that `dynamic` allows, and the default.
    const names = ['denormal-fp-math', 'denormal-fp-math-f32'].filter((name) =>
      stringValueOf(list.fn, name)?.includes('dynamic'),
    );
    return names.reduce((result, name) => {
      conversion.dropHint("the denormal mode 'dynamic', in favour of 'ieee'", owner);
      const mode = stringValueOf(list.fn, name)!.replaceAll('dynamic', 'ieee');
      return result.withFunction(result.fn.with(stringAttribute(name, mode)));
    }, list);
  },
};
