/** The operands and flags of `gpuir run`. */
import { type Command, everywhere, reading } from '../command.js';

export const run = {
  operands: 'FILE [ARG...]',
  summary: 'Interpret main and exit with its result, or call any function',
  failure: 125,
  flags: {
    entry: { value: 'NAME', description: 'Call this function with the arguments, and print its result' },
    'max-steps': { value: 'N', description: 'Stop after N instructions' },
    ...reading,
    ...everywhere,
  },
  examples: ['gpuir run program.ll', 'gpuir run --entry gcd math.ll 12 18'],
} satisfies Command;
