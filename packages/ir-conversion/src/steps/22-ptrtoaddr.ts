/** `ptrtoaddr`. It gives the low bits of what `ptrtoint` does, which promises the optimizer less. */
import type { ConversionStep } from '../step.js';

export const pointerToAddress: ConversionStep = {
  release: 22,
  down: (conversion) =>
    conversion.replaceInstructions('ptrtoaddr', (cast, builder) => builder.cast('ptrtoint', cast.value, cast.type)),
};
