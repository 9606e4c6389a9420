/** The operands and flags of `gpuir info`. */
import { type Command, everywhere, reading } from '../command.js';

export const info = {
  operands: 'FILE...',
  summary: 'Say what a file is, and show its kernels and resources',
  failure: 1,
  flags: {
    format: { choices: ['text', 'json'], description: 'Tables for people (the default), or data' },
    ...reading,
    ...everywhere,
  },
  examples: ['gpuir info shader.dxil', 'gpuir info --format json kernels/'],
} satisfies Command;
