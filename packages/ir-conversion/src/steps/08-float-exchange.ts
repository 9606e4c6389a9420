/** `atomicrmw xchg` of a floating-point value. */
import { exchangeAsIntegers } from '../intrinsics/atomic-loops.js';
import type { ConversionStep } from '../step.js';

export const floatExchange: ConversionStep = {
  release: 8,
  down: (conversion) => exchangeAsIntegers(conversion, 'float'),
};
