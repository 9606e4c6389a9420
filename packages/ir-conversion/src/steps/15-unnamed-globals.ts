/** A global variable without a name, such as a string literal, may have debug info. */
import type { MetadataNode } from '@gpuir/ir-core';
import { listIn, setList } from '../debug-info/fields.js';
import { detachFromVariables } from '../debug-info/statements.js';
import type { ConversionStep } from '../step.js';

export const unnamedGlobals: ConversionStep = {
  release: 15,
  down(conversion) {
    const isUnnamed = (node: MetadataNode): boolean => !node.getNode('var')?.getString('name');
    const unnamed = new Set(conversion.nodes('DIGlobalVariableExpression').filter(isUnnamed));
    if (unnamed.size === 0) return;
    unnamed.forEach(() => conversion.dropHint('the debug info of a string literal'));
    detachFromVariables(conversion, unnamed);
    for (const unit of conversion.nodes('DICompileUnit')) {
      setList(
        unit,
        'globals',
        listIn(unit, 'globals').filter((node) => !unnamed.has(node)),
      );
    }
  },
};
