/** A masked load or store is overloaded on its pointer. */
import { overloadStep } from '../intrinsics/overloads.js';
import type { ConversionStep } from '../step.js';

export const maskedOverloads: ConversionStep = overloadStep(3.9, [
  {
    names: /^masked\.load$/,
    before: (type) => [type.returnType],
    after: (type) => [type.returnType, type.parameters[0]],
  },
  {
    names: /^masked\.store$/,
    before: (type) => type.parameters.slice(0, 1),
    after: (type) => type.parameters.slice(0, 2),
  },
]);
