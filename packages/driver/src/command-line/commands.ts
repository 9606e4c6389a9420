/** The commands and their flags. Parsing, help and the test of the manual all read this table. */
import type { Distribution } from '../plugins/distribution.js';
import type { Arguments, Flag } from './parse-arguments.js';

/** What a command is started with. */
export interface Invocation {
  readonly args: Arguments;
  readonly distribution: () => Promise<Distribution>;
}

export interface Command {
  readonly operands: string;
  readonly summary: string;
  readonly flags: Readonly<Record<string, Flag>>;
  readonly examples: readonly string[];
  /** The exit code when the input is bad or a plugin fails. Bad usage is always 2. */
  readonly failure: number;
}

const everywhere = {
  'load-pass-plugin': { value: 'PLUGIN', description: 'Load a package, or a .js, .mjs or .ts file (repeatable)' },
  config: { value: 'FILE', description: 'Use this configuration, not the nearest gpuir.config file' },
  'no-config': { description: 'Use no configuration file' },
  help: { description: 'Show this help' },
} satisfies Command['flags'];

const reading = {
  'opaque-pointers': { description: 'Read typed pointers as opaque, and print ptr' },
  mtriple: { value: 'TRIPLE', description: "Override the module's triple" },
} satisfies Command['flags'];

const manyFiles = {
  j: { value: 'N', description: 'Work on N files at once (default: one for each core)' },
  shard: { value: 'I/N', description: 'Take only the Ith of N equal shares of the files, counting from 1' },
} satisfies Command['flags'];

const description = 'No effect: accepted so that existing RUN lines work';

export const COMMANDS = {
  opt: {
    operands: '[FILE...]',
    summary: 'Run passes, and print the result in the dialect that it came in',
    failure: 1,
    flags: {
      passes: { value: 'PIPELINE', description: "The pipeline, such as 'a,b<option>'. -a -b means the same as a,b" },
      o: { value: 'FILE', description: 'Write to FILE, whole or not at all (default: standard output)' },
      S: { description: 'Write text, as is done without it too' },
      'disable-output': { description: 'Write no IR' },
      'out-dir': { value: 'FOLDER', description: 'Write each result under FOLDER, mirroring the tree of the inputs' },
      ...manyFiles,
      'verify-each': { description: 'Verify after every pass' },
      'disable-verify': { description: 'Do not verify before and after the passes' },
      validate: { description: 'Run changed functions before and after each pass; fail with a counterexample' },
      'print-before-all': { description: 'Show the IR before every pass' },
      'print-after-all': { description: 'Show the IR after every pass' },
      'print-changed': { choices: ['diff'], optional: true, description: 'Show the IR, or a diff, after each change' },
      'time-passes': { description: 'Show how long each pass took' },
      stats: { description: 'Show what the passes counted' },
      'pass-remarks': { value: 'REGEX', optional: true, description: 'Show what the matching passes did' },
      'pass-remarks-missed': { value: 'REGEX', optional: true, description: 'Show why the matching passes declined' },
      ...reading,
      ...everywhere,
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
  },
  analyze: {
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
  },
  lint: {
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
  },
  run: {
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
  },
  passes: {
    operands: '[NAME]',
    summary: 'List the passes, analyses and lint rules, with their options',
    failure: 1,
    flags: {
      format: { choices: ['text', 'json'], description: 'How to show the list (default: text)' },
      ...everywhere,
    },
    examples: ['gpuir passes hlsl-hca', 'gpuir passes --load-pass-plugin ./my-pass.ts'],
  },
} satisfies Record<string, Command>;

export type CommandName = keyof typeof COMMANDS;
