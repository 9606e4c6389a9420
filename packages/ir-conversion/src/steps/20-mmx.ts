/** The type `x86_mmx` went, and `<1 x i64>` stands for it. */
import type { ConversionStep } from '../step.js';

export const mmxType: ConversionStep = {
  release: 20,
  typeUp: (type, { target: { types } }) => (type.kind === 'x86_mmx' ? types.vector(types.i64, 1) : undefined),
};
