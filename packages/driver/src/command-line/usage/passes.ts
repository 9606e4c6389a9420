/** The operands and flags of `gpuir passes`. */
import { type Command, everywhere } from '../command.js';

export const passes = {
  operands: '[NAME]',
  summary: 'List the passes, analyses and lint rules, with their options',
  failure: 1,
  flags: {
    format: { choices: ['text', 'json'], description: 'How to show the list (default: text)' },
    ...everywhere,
  },
  examples: ['gpuir passes hlsl-hca', 'gpuir passes --load-pass-plugin ./my-pass.ts'],
} satisfies Command;
