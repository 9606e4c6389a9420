/** A function names its subprogram with `!dbg`, and that is distinct. Before, the subprogram named the function. */
import { ValueAsMetadata } from '@gpuir/ir-core';
import type { ConversionStep } from '../step.js';

export const subprogramAttachments: ConversionStep = {
  release: 3.8,
  down({ module }) {
    for (const fn of module.functions()) {
      fn.getMetadata('dbg')?.set('function', ValueAsMetadata.of(fn));
      fn.setMetadata('dbg', undefined);
    }
  },
  up(conversion) {
    for (const subprogram of conversion.nodes('DISubprogram')) {
      let fn = subprogram.getValue('function');
      while (fn?.kind === 'expression' && fn.opcode === 'bitcast') fn = fn.operand(0);
      subprogram.delete('function');
      if (fn?.kind === 'function' && !fn.isDeclaration) fn.setMetadata('dbg', subprogram);
      if (subprogram.get('isDefinition') !== false && subprogram.get('spFlags') === undefined)
        subprogram.setDistinct(true);
    }
    for (const unit of conversion.nodes('DICompileUnit')) unit.setDistinct(true);
  },
};
