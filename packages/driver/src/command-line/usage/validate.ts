/** The operands and flags of `gpuir validate`. */
import { type Command, everywhere, reading } from '../command.js';

export const validate = {
  operands: 'BEFORE AFTER',
  summary: 'Look for an input on which the second module does not refine the first',
  failure: 2,
  flags: {
    strict: { description: 'Fail if any changed function could not be checked' },
    'function-passes': {
      description: 'AFTER was made one function at a time, so hold private functions to every input',
    },
    'whole-program': { description: 'AFTER may drop or internalize what BEFORE exported' },
    runs: { value: 'N', description: 'Try up to N sets of seeded inputs on each function (default 100)' },
    seed: { value: 'N', description: 'Choose other inputs' },
    'max-steps': { value: 'N', description: 'Give up on a run of a function after N instructions' },
    format: {
      choices: ['text', 'json'],
      description: 'Lines of text (the default), or data with a row for each function',
    },
    ...reading,
    ...everywhere,
  },
  examples: ['gpuir validate before.ll after.ll', 'gpuir validate --strict --function-passes dumps/before dumps/after'],
} satisfies Command;
