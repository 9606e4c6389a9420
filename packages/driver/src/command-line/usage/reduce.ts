/** The operands and flags of `gpuir reduce`. */
import { type Command, everywhere, reading } from '../command.js';

export const reduce = {
  operands: 'FILE',
  summary: 'Find the smallest module that a script still finds interesting',
  failure: 1,
  flags: { ...reading, ...everywhere },
  examples: ['gpuir reduce --test ./crashes.sh big.ll -o small.ll'],
} satisfies Command;
