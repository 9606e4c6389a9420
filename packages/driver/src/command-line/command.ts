/** What a command declares, and the flags that several share. */
import type { Distribution } from '../plugins/distribution.js';
import type { Arguments, Flag } from './parse-arguments.js';

/** What a command is started with. */
export interface Invocation {
  readonly args: Arguments;
  readonly distribution: () => Promise<Distribution>;
  /** A worker leaves it to the main thread to say what concerns the whole run. */
  readonly inWorker?: boolean;
}

export interface Command {
  readonly operands: string;
  readonly summary: string;
  readonly flags: Readonly<Record<string, Flag>>;
  readonly examples: readonly string[];
  /** The exit code when the input is bad or a plugin fails. Bad usage is always 2. */
  readonly failure: number;
}

export const everywhere = {
  'load-pass-plugin': { value: 'PLUGIN', description: 'Load a package, or a .js, .mjs or .ts file (repeatable)' },
  config: { value: 'FILE', description: 'Use this configuration, not the nearest gpuir.config file' },
  'no-config': { description: 'Use no configuration file' },
  help: { description: 'Show this help' },
} satisfies Command['flags'];

export const reading = {
  from: { value: 'DIALECT', description: 'The input is in this dialect: llvm3.7 to llvm23, dxil or nvvm' },
  'ignore-digest': { description: 'Read a DXIL container whose digest is wrong' },
  'opaque-pointers': { description: 'Read typed pointers as opaque, and print ptr' },
  mtriple: { value: 'TRIPLE', description: "Override the module's triple" },
} satisfies Command['flags'];

export const writing = {
  o: { value: 'FILE', description: 'Write to FILE, whole or not at all (default: standard output)' },
  emit: {
    choices: ['text', 'bitcode', 'container', 'input'],
    description: "The output's format (default: bitcode for -o *.bc, a container for *.dxil and *.cso, else text)",
  },
  S: { description: 'Write text' },
} satisfies Command['flags'];

export const manyFiles = {
  j: { value: 'N', description: 'Work on N files at once (default: up to one for each core)' },
  shard: { value: 'I/N', description: 'Take only the Ith of N equal shares of the files, counting from 1' },
} satisfies Command['flags'];
