/** The operands and flags of `gpuir diff`. */
import { type Command, everywhere, reading } from '../command.js';

export const diff = {
  operands: 'A B',
  summary: 'Show how two modules differ, whatever their values are called',
  failure: 2,
  flags: { ...reading, ...everywhere },
  examples: ['gpuir diff before.ll after.ll'],
} satisfies Command;
