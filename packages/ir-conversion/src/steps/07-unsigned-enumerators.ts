/** An enumerator may be unsigned, and the length of an array may be a variable. */
import type { ConversionStep } from '../step.js';

export const unsignedEnumerators: ConversionStep = {
  release: 7,
  down(conversion) {
    for (const enumerator of conversion.nodes('DIEnumerator')) {
      const value = enumerator.get('value');
      if (typeof value === 'bigint') enumerator.set('value', BigInt.asIntN(64, value));
      enumerator.delete('isUnsigned');
    }
    for (const subrange of conversion.nodes('DISubrange')) {
      if (subrange.getNode('count') === undefined) continue;
      conversion.dropDebugInfo('the length of an array, which is a variable');
      subrange.set('count', -1);
    }
  },
};
