/** The operands and flags of `gpuir diff`. */
import { type Command, everywhere, reading } from '../command.js';

export const diff = {
  operands: 'A B',
  summary: 'Show how two modules differ, whatever their values are called',
  failure: 2,
  flags: {
    'ignore-debug-info': { description: 'Compare what strip-debug would leave of each' },
    function: { value: 'NAME', description: 'Compare only this function (repeatable)' },
    context: { value: 'N', description: 'Show N unchanged lines around each change (default 3)' },
    format: { choices: ['text', 'json'], description: 'A unified diff (the default), or its hunks as data' },
    ...reading,
    ...everywhere,
  },
  examples: ['gpuir diff before.ll after.ll', 'gpuir diff --ignore-debug-info --function main a.dxil b.dxil'],
} satisfies Command;
