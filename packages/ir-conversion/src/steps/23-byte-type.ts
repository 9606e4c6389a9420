/** `bN` holds whatever memory does, pointers included. Before, integers were used to copy memory. */
import { scalarTypeOf, type Type, type Value, withShapeOf } from '@gpuir/ir-core';
import type { ConversionStep } from '../step.js';

export const byteType: ConversionStep = {
  release: 23,
  typeDown: (type, { target }) => (type.kind === 'byte' ? target.types.integer(type.bits) : undefined),
  down(conversion) {
    // A module that has a byte type can be of no older release.
    if (conversion.input.dialect.oldest < 23) return;
    conversion.replaceInstructions('bitcast', ({ value, type }, builder) => {
      const [from, to] = [scalarTypeOf(value.type).kind, scalarTypeOf(type).kind];
      if ((from === 'pointer') === (to === 'pointer'))
        return value.type === type && from === 'integer' ? value : undefined;
      const pointers = from === 'pointer' ? value.type : type;
      const bits = conversion.module.dataLayout.bitSizeOf(scalarTypeOf(pointers));
      const integers = withShapeOf(pointers, type.types.integer(bits));
      const reshape = (each: Value, wanted: Type): Value =>
        each.type === wanted ? each : builder.cast('bitcast', each, wanted);
      if (from === 'pointer') return reshape(builder.cast('ptrtoint', value, integers), type);
      return builder.cast('inttoptr', reshape(value, integers), type);
    });
  },
};
