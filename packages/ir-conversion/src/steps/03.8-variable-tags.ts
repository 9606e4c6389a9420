/** A local variable lost its tag, which only repeated whether it has an `arg`. */
import { debugConstant } from '@gpuir/ir-core';
import type { ConversionStep } from '../step.js';

export const variableTags: ConversionStep = {
  release: 3.8,
  down(conversion) {
    for (const variable of conversion.nodes('DILocalVariable')) {
      variable.set('tag', debugConstant(variable.getNumber('arg') ? 'DW_TAG_arg_variable' : 'DW_TAG_auto_variable'));
    }
  },
  up(conversion) {
    for (const variable of conversion.nodes('DILocalVariable')) variable.delete('tag');
  },
};
