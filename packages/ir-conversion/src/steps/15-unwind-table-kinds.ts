/** `uwtable(sync)` asks for less than `uwtable` does. */
import { replaceEverywhere } from '../attribute-edits.js';
import type { ConversionStep } from '../step.js';

export const unwindTableKinds: ConversionStep = {
  release: 15,
  attributesDown: (list) =>
    list.fn.get('uwtable')?.form === 'uwtable' ? replaceEverywhere(list, 'uwtable', () => ['uwtable']) : list,
};
