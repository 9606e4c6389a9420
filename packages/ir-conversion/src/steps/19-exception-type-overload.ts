/** `llvm.eh.typeid.for` is overloaded on its pointer. */
import { overloadStep } from '../intrinsics/overloads.js';
import type { ConversionStep } from '../step.js';

export const exceptionTypeOverload: ConversionStep = overloadStep(19, [
  { names: /^eh\.typeid\.for$/, before: () => [], after: (type) => type.parameters },
]);
