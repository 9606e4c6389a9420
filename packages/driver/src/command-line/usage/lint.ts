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
    rule: { value: 'NAME', description: "Also run a rule that is off by default, or 'all' (repeatable)" },
    'group-size': { value: 'X,Y,Z', description: 'The size of a group, for kernels that state none' },
    baseline: { value: 'FILE', description: 'Fail only on findings that this file does not list' },
    'update-baseline': { description: "Write this run's findings to the baseline" },
    ...manyFiles,
    ...reading,
    ...everywhere,
  },
  examples: [
    'clang -target spir64 -g -O1 -S -emit-llvm -o - kernel.cl | gpuir lint -',
    'gpuir lint --format sarif --ignore divergent-barrier:reduce build/ > gpuir.sarif',
  ],
} satisfies Command;
