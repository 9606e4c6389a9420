/** `"frame-pointer"` says whether the register is reserved. Each new value has an older one that keeps more. */
import type { Release } from '@gpuir/ir-core';
import { stringAttribute, stringValueOf } from '../attribute-edits.js';
import type { ConversionStep } from '../step.js';

const NAME = 'frame-pointer';

function valueStep(release: Release, value: string, older: string): ConversionStep {
  return {
    release,
    attributesDown(list, owner, conversion) {
      if (stringValueOf(list.fn, NAME) !== value) return list;
      conversion.dropHint(`the frame pointer '${value}', in favour of '${older}'`, owner);
      return list.withFunction(list.fn.with(stringAttribute(NAME, older)));
    },
  };
}

export const reservedFramePointers: readonly ConversionStep[] = [
  valueStep(19, 'reserved', 'all'),
  valueStep(22, 'non-leaf-no-reserve', 'non-leaf'),
];
