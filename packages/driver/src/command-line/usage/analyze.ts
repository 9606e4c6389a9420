/** The operands and flags of `gpuir analyze`. */
import { type Command, everywhere, reading } from '../command.js';

export const analyze = {
  operands: 'NAME FILE',
  summary: 'Show what an analysis says of each value and block',
  failure: 1,
  flags: {
    format: { choices: ['text', 'json', 'dot'], description: 'Commented IR (the default), data, or a graph' },
    function: { value: 'NAME', description: 'Show only this function' },
    ...reading,
    ...everywhere,
  },
  examples: [
    "gpuir analyze 'pocl-vua<scope=subgroup>' kernel.ll",
    'gpuir analyze loops --format dot --function main shader.dxil | dot -Tsvg > loops.svg',
  ],
} satisfies Command;
