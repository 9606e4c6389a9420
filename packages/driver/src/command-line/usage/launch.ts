/** The operands and flags of `gpuir launch`. */
import { type Command, everywhere, reading } from '../command.js';

export const launch = {
  operands: 'FILE',
  summary: 'Run a kernel or a compute shader on the CPU, and find its races',
  failure: 2,
  flags: {
    launch: { value: 'FILE.json', description: 'The buffers and arguments (default: made-up ones)' },
    kernel: { value: 'NAME', description: 'The kernel, if the module has several' },
    groups: { value: 'X,Y,Z', description: 'How many groups to run' },
    'group-size': { value: 'X,Y,Z', description: 'The work-items of a group (default: what the module states)' },
    'wave-size': { value: 'N', description: 'The lanes of a wave (default: what the module asks for, or 32)' },
    'shared-memory': { value: 'BYTES', description: "The size of CUDA's extern __shared__" },
    'no-checks': { description: 'Only run it: look for no races, stray accesses or uninitialized values' },
    'max-steps': { value: 'N', description: 'Give up on a group after N iterations of loops (default: 200000000)' },
    j: { value: 'N', description: 'Run N groups at once (default: 1)' },
    format: { choices: ['text', 'json', 'sarif'], description: 'How to show the findings (default: text)' },
    schema: { description: 'Print the JSON schema of launch files, and do nothing else' },
    ...reading,
    ...everywhere,
  },
  examples: [
    'clang -target spir64 -g -O1 -S -emit-llvm -o - reduce.cl | gpuir launch --launch reduce.json -',
    'gpuir launch shader.dxil',
  ],
} satisfies Command;
