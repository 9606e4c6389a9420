/** An array's bounds may be left out, or be expressions; and an enumerator may be wider than 64 bits. */
import type { ConversionStep } from '../step.js';

export const subrangeBounds: ConversionStep = {
  release: 11,
  down(conversion) {
    for (const subrange of conversion.nodes('DISubrange')) {
      const [count, lowerBound] = [subrange.get('count'), subrange.get('lowerBound')];
      if (subrange.getNode('count')?.name === 'DIExpression' || subrange.getNode('lowerBound')) {
        conversion.dropDebugInfo('the bounds of an array, which are computed');
        subrange.delete('lowerBound');
        subrange.set('count', -1);
      } else if (count === undefined || count === null) {
        const upper = subrange.getNumber('upperBound');
        subrange.set('count', upper === undefined || typeof lowerBound !== 'number' ? -1 : upper - lowerBound + 1);
      }
    }
    for (const enumerator of conversion.nodes('DIEnumerator')) {
      const value = enumerator.get('value');
      if (typeof value !== 'bigint') continue;
      const narrow = enumerator.get('isUnsigned') ? BigInt.asUintN(64, value) : BigInt.asIntN(64, value);
      if (narrow !== value) conversion.dropDebugInfo('the bits of an enumerator beyond 64');
      enumerator.set('value', narrow);
    }
  },
};
