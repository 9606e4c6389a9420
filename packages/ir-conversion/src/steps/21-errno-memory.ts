/** `memory(...)` speaks of `errno` apart from the other memory. */
import { mergeLocations } from '../attribute-edits.js';
import type { ConversionStep } from '../step.js';

export const errnoMemory: ConversionStep = {
  release: 21,
  attributesDown: (list) => mergeLocations(list, ['errnomem'], 'other'),
};
