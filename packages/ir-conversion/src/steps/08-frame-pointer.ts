/** `"frame-pointer"` took the place of two other string attributes. */
import { replaceEverywhere, stringAttribute, stringValueOf } from '../attribute-edits.js';
import type { ConversionStep } from '../step.js';

const [ALL, NON_LEAF] = ['no-frame-pointer-elim', 'no-frame-pointer-elim-non-leaf'];

export const framePointer: ConversionStep = {
  release: 8,
  attributesDown(list) {
    const kind = stringValueOf(list.fn, 'frame-pointer');
    return replaceEverywhere(list, 'frame-pointer', () => [
      stringAttribute(ALL, String(kind === 'all')),
      ...(kind?.startsWith('non-leaf') ? [stringAttribute(NON_LEAF, '')] : []),
    ]);
  },
  attributesUp(list) {
    const { fn } = list;
    if (!fn.has(ALL) && !fn.has(NON_LEAF)) return list;
    const kind = stringValueOf(fn, ALL) === 'true' ? 'all' : fn.has(NON_LEAF) ? 'non-leaf' : 'none';
    return list.withFunction(fn.without(ALL).without(NON_LEAF).with(stringAttribute('frame-pointer', kind)));
  },
};
