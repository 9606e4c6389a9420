/** `llvm.prefetch` and the intrinsics that give a frame's addresses are overloaded on their pointer. */
import { overloadStep } from '../intrinsics/overloads.js';
import type { ConversionStep } from '../step.js';

export const addressOverloads: ConversionStep = overloadStep(10, [
  { names: /^prefetch$/, before: () => [], after: (type) => type.parameters.slice(0, 1) },
  {
    names: /^(?:frameaddress|addressofreturnaddress|sponentry)$/,
    before: () => [],
    after: (type) => [type.returnType],
  },
]);
