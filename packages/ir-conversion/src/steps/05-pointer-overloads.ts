/** Lifetime markers, gathers and scatters are overloaded on their pointers. */
import { overloadStep } from '../intrinsics/overloads.js';
import type { ConversionStep } from '../step.js';

export const pointerOverloads: ConversionStep = overloadStep(5, [
  { names: /^lifetime\.(?:start|end)$/, before: () => [], after: (type) => type.parameters.slice(-1) },
  {
    names: /^masked\.gather$/,
    before: (type) => [type.returnType],
    after: (type) => [type.returnType, type.parameters[0]],
  },
  {
    names: /^masked\.scatter$/,
    before: (type) => type.parameters.slice(0, 1),
    after: (type) => type.parameters.slice(0, 2),
  },
]);
