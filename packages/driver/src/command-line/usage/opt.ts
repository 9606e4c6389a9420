/** The operands and flags of `gpuir opt`. */
import { type Command, everywhere, manyFiles, reading, writing } from '../command.js';

const description = 'No effect: accepted so that existing RUN lines work';

export const opt = {
  operands: '[FILE...]',
  summary: 'Run passes, and print the result in the dialect that it came in',
  failure: 1,
  flags: {
    passes: { value: 'PIPELINE', description: "The pipeline, such as 'a,b<option>'. -a -b means the same as a,b" },
    p: { value: 'PIPELINE', description: 'The same as -passes' },
    ...writing,
    'disable-output': { description: 'Write no IR' },
    'out-dir': { value: 'FOLDER', description: 'Write each result under FOLDER, mirroring the tree of the inputs' },
    'in-place': { description: 'Replace each input with its result, in the format that it had' },
    ...manyFiles,
    'verify-each': { description: 'Verify after every pass' },
    'disable-verify': { description: 'Do not verify before and after the passes' },
    validate: { description: 'Run changed functions before and after each pass; fail with a counterexample' },
    'print-before-all': { description: 'Show the IR before every pass' },
    'print-after-all': { description: 'Show the IR after every pass' },
    'print-before': { value: 'PASSES', description: 'Show the IR before these passes, as in a,b' },
    'print-after': { value: 'PASSES', description: 'Show the IR after these passes' },
    'filter-print-funcs': { value: 'NAMES', description: 'Show the IR of only these functions' },
    'print-changed': { choices: ['diff'], optional: true, description: 'Show the IR, or a diff, after each change' },
    'time-passes': { description: 'Show how long each pass took' },
    stats: { description: 'Show what the passes counted' },
    'pass-remarks': { value: 'REGEX', optional: true, description: 'Show what the matching passes did' },
    'pass-remarks-missed': { value: 'REGEX', optional: true, description: 'Show why the matching passes declined' },
    ...reading,
    ...everywhere,
    version: { description: 'Show the version' },
    load: { value: 'PLUGIN', description: 'The same as --load-pass-plugin. Both pass over a .so, .dll or .dylib' },
    mattr: { value: 'FEATURES', description },
    march: { value: 'ARCH', description },
    mcpu: { value: 'CPU', description },
    'enable-new-pm': { description },
    'bugpoint-enable-legacy-pm': { description },
    'hlsl-passes-resume': { description },
    'hlsl-passes-pause': { description },
  },
  examples: [
    'gpuir opt -passes=hlsl-hca -print-changed=diff -disable-output shader.ll',
    "gpuir opt -passes='hlsl-hca<merge>,dce' --validate shader.dxil -o shader.ll",
    'gpuir opt -passes=mem2reg,dce --out-dir optimized kernels/',
  ],
} satisfies Command;
