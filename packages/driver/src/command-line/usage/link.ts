/** The operands and flags of `gpuir link`. */
import { type Command, everywhere, reading, writing } from '../command.js';

export const link = {
  operands: 'FILE...',
  summary: 'Join modules into one',
  failure: 1,
  flags: {
    'only-needed': { description: 'From each later file, take only what the earlier ones lack' },
    internalize: { description: 'Give what is taken from later files internal linkage' },
    ...writing,
    ...reading,
    from: { ...reading.from, description: 'The first file, and so the result, is in this dialect' },
    ...everywhere,
  },
  examples: ['gpuir link kernel.bc library.bc --only-needed --internalize -o linked.bc'],
} satisfies Command;
