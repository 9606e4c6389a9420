/** The annotation intrinsics are overloaded on the pointers to their strings. */
import { overloadStep } from '../intrinsics/overloads.js';
import type { ConversionStep } from '../step.js';

export const annotationOverloads: ConversionStep = overloadStep(16, [
  { names: /^var\.annotation$/, before: () => [], after: (type) => type.parameters.slice(0, 2) },
  {
    names: /^(?:ptr\.)?annotation$/,
    before: (type) => type.parameters.slice(0, 1),
    after: (type) => type.parameters.slice(0, 2),
  },
]);
