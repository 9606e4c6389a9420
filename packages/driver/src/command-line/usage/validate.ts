/** The operands and flags of `gpuir validate`. */
import { type Command, everywhere, reading } from '../command.js';

export const validate = {
  operands: 'BEFORE AFTER',
  summary: 'Look for an input on which the second module does not refine the first',
  failure: 2,
  flags: { ...reading, ...everywhere },
  examples: ['gpuir validate before.ll after.ll'],
} satisfies Command;
