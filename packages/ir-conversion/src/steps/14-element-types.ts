/** An operand of inline assembly that is an address, as `*m` makes it, names its pointee with `elementtype`. */
import { takesArgument } from '../assembly-constraints.js';
import { replaceEverywhere } from '../attribute-edits.js';
import { pointeeOfParameter } from '../pointers/attribute-types.js';
import type { ConversionStep } from '../step.js';

export const elementTypes: ConversionStep = {
  release: 14,
  attributesDown: (list) => replaceEverywhere(list, 'elementtype', () => []),
  attributesUp(list, owner, { mapper }) {
    if (owner.kind === 'function' || owner.callee.kind !== 'asm') return list;
    const constraints = owner.callee.constraints.split(',').filter(takesArgument);
    return constraints.reduce((result, constraint, index) => {
      const type = constraint.includes('*') && index < owner.argumentCount && pointeeOfParameter(owner, index, mapper);
      if (!type) return result;
      return result.withParameter(index, result.parameter(index).with({ form: 'type', name: 'elementtype', type }));
    }, list);
  },
};
