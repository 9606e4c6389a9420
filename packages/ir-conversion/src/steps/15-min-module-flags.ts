/** Linking may take the lesser of two values of a module flag. */
import { BEHAVIOURS, changeBehaviour } from '../module-flags.js';
import type { ConversionStep } from '../step.js';

export const minModuleFlags: ConversionStep = {
  release: 15,
  down({ module }) {
    changeBehaviour(module, BEHAVIOURS.min, BEHAVIOURS.max, ['PIC Level']);
    changeBehaviour(module, BEHAVIOURS.min, BEHAVIOURS.error);
  },
  up: ({ module }) => changeBehaviour(module, BEHAVIOURS.max, BEHAVIOURS.min, ['PIC Level']),
};
