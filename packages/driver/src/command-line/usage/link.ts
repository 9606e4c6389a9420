/** The operands and flags of `gpuir link`. */
import { type Command, everywhere, reading } from '../command.js';

export const link = {
  operands: 'FILE...',
  summary: 'Join modules into one',
  failure: 1,
  flags: { ...reading, ...everywhere },
  examples: ['gpuir link kernel.bc library.bc --only-needed -o linked.bc'],
} satisfies Command;
