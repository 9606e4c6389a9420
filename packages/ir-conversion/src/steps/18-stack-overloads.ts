/** `llvm.stacksave` and `llvm.stackrestore` are overloaded on their pointer. */
import { overloadStep } from '../intrinsics/overloads.js';
import type { ConversionStep } from '../step.js';

export const stackOverloads: ConversionStep = overloadStep(18, [
  { names: /^stacksave$/, before: () => [], after: (type) => [type.returnType] },
  { names: /^stackrestore$/, before: () => [], after: (type) => type.parameters },
]);
