/** Converts a module from one release or dialect of LLVM IR to another. */
export { convertModule, type ConvertOptions } from './convert-module.js';

// For the plugin of a target, which may add steps.
export type { Conversion, ConversionRemark, Replacement } from './conversion.js';
export { type AttributeRewrite, type ConversionStep, conversionSteps } from './step.js';
