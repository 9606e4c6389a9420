/** The markers of invariant memory are overloaded on their pointer. */
import { overloadStep } from '../intrinsics/overloads.js';
import type { ConversionStep } from '../step.js';

export const invariantOverloads: ConversionStep = overloadStep(4, [
  { names: /^invariant\.(?:start|end)$/, before: () => [], after: (type) => type.parameters.slice(-1) },
]);
