/** Linking may take the greater of two values of a module flag. Before, two values were an error. */
import { BEHAVIOURS, changeBehaviour } from '../module-flags.js';
import type { ConversionStep } from '../step.js';

export const maxModuleFlags: ConversionStep = {
  release: 5,
  down: ({ module }) => changeBehaviour(module, BEHAVIOURS.max, BEHAVIOURS.error),
  up: ({ module }) => changeBehaviour(module, BEHAVIOURS.error, BEHAVIOURS.max, ['PIC Level', 'PIE Level']),
};
