/** `llvm.va_start`, `llvm.va_end` and `llvm.va_copy` are overloaded on their pointer. */
import { overloadStep } from '../intrinsics/overloads.js';
import type { ConversionStep } from '../step.js';

export const variadicOverloads: ConversionStep = overloadStep(19, [
  { names: /^va_(?:start|end|copy)$/, before: () => [], after: (type) => type.parameters.slice(0, 1) },
]);
