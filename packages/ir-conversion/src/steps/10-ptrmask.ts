/** `llvm.ptrmask`. An offset from the pointer keeps what it may point into, as a trip through an integer would not. */
import { castPointers } from '../pointers/casts.js';
import type { ConversionStep } from '../step.js';

export const pointerMask: ConversionStep = {
  release: 10,
  down(conversion) {
    const { types } = conversion.module;
    conversion.replaceCalls('ptrmask', (call, builder) => {
      const [pointer, mask] = call.arguments();
      if (pointer.type.kind !== 'pointer') return undefined;
      const address = builder.cast('ptrtoint', pointer, mask.type);
      const offset = builder.binary('sub', builder.binary('and', address, mask), address);
      const bytes = castPointers(builder, pointer, types.pointer(types.i8, pointer.type.addressSpace));
      return castPointers(builder, builder.getelementptr(types.i8, bytes, [offset]), call.type);
    });
  },
};
