/** The operands and flags of `gpuir launch`. */
import { type Command, everywhere, reading } from '../command.js';

export const launch = {
  operands: 'FILE',
  summary: 'Run a kernel on the CPU, and find its races and bad indices',
  failure: 2,
  flags: { ...reading, ...everywhere },
  examples: ['gpuir launch reduce.launch.json'],
} satisfies Command;
