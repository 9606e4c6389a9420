/** The operands and flags of `gpuir lint`. */
import { type Command, everywhere, manyFiles, reading } from '../command.js';

export const lint = {
  operands: 'FILE...',
  summary: 'Find bugs, such as a barrier that only some threads reach',
  failure: 2,
  flags: {
    format: { choices: ['text', 'json', 'sarif'], description: 'How to show the findings (default: text)' },
    ignore: {
      value: 'RULE[:KERNEL]',
      description: "Silence a rule's findings in one kernel, or in all (repeatable)",
    },
    ...manyFiles,
    ...reading,
    ...everywhere,
  },
  examples: [
    'clang -target spir64 -g -O1 -S -emit-llvm -o - kernel.cl | gpuir lint -',
    'gpuir lint --format sarif --ignore divergent-barrier:reduce build/ > gpuir.sarif',
  ],
} satisfies Command;
