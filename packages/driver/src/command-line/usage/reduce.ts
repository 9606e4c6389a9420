/** The operands and flags of `gpuir reduce`. */
import { type Command, everywhere, reading } from '../command.js';

export const reduce = {
  operands: 'FILE',
  summary: 'Find the smallest module that a script still finds interesting',
  failure: 1,
  flags: {
    test: { value: 'SCRIPT', description: 'Given the path of a module, it exits with 0 if that is interesting' },
    'test-arg': { value: 'WORD', description: 'Pass this to the script, before the path (repeatable)' },
    o: { value: 'FILE', description: 'Keep the best module so far in FILE' },
    j: { value: 'N', description: 'Run N tests at once (default 1)' },
    timeout: { value: 'SECONDS', description: 'End a test after this long, and count it as not interesting' },
    quiet: { description: 'Show no progress' },
    from: reading.from,
    'ignore-digest': reading['ignore-digest'],
    ...everywhere,
  },
  examples: ['gpuir reduce --test ./crashes.sh big.ll -o small.ll'],
} satisfies Command;
