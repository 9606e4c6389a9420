/** `llvm.thread.pointer` is overloaded on its result. */
import { overloadStep } from '../intrinsics/overloads.js';
import type { ConversionStep } from '../step.js';

export const threadPointerOverload: ConversionStep = overloadStep(21, [
  { names: /^thread\.pointer$/, before: () => [], after: (type) => [type.returnType] },
]);
