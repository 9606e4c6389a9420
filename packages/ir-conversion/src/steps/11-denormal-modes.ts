/** `"denormal-fp-math"` gives the mode of results and that of operands. Before, one mode stood for both. */
import { stringAttribute, stringValueOf } from '../attribute-edits.js';
import type { ConversionStep } from '../step.js';

const NAME = 'denormal-fp-math';

export const denormalModes: ConversionStep = {
  release: 11,
  attributesDown(list, owner, conversion) {
    const [output, input = output] = stringValueOf(list.fn, NAME)?.split(',') ?? [];
    if (output === undefined) return list;
    if (input !== output) conversion.refuse('separate denormal modes for results and operands', owner, 11);
    return list.withFunction(list.fn.with(stringAttribute(NAME, output)));
  },
};
