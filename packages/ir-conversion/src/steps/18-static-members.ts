/** A static member of a class may have the tag of a variable, as in DWARF 5. */
import { debugConstant } from '@gpuir/ir-core';
import { hasTag } from '../debug-info/fields.js';
import type { ConversionStep } from '../step.js';

export const staticMembers: ConversionStep = {
  release: 18,
  down(conversion) {
    for (const type of conversion.nodes('DIDerivedType'))
      if (hasTag(type, 'DW_TAG_variable')) type.set('tag', debugConstant('DW_TAG_member'));
  },
};
