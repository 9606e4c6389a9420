/** Writes a module where `-o` says, in the format that `--emit` or the name of the output says. */
import { type Module, printModule } from '@gpuir/ir-core';
import { type Registry, UsageError } from '@gpuir/pass-registry';
import { loadWriter } from '@gpuir/toolkit/internal';
import { type Arguments, isSet, valueOf } from '../command-line/parse-arguments.js';
import { path } from '../node-modules.js';
import { describeDiagnostics } from '../terminal/messages.js';
import { isTerminal, STANDARD_OUTPUT, writeMessage, writeResult } from '../terminal/standard-streams.js';
import { identityOf } from './paths.js';
import { writeSingleOutput } from './write-output.js';

export type OutputFormat = 'text' | 'bitcode' | 'container';

const BY_EXTENSION: Readonly<Record<string, OutputFormat>> = {
  '.bc': 'bitcode',
  '.dxil': 'container',
  '.cso': 'container',
};

/** The file that `-o` names, or undefined for standard output. */
export function destinationOf(args: Arguments): string | undefined {
  const name = valueOf(args, 'o') ?? '-';
  if (name === '') throw new UsageError("'-o' needs the name of a file");
  // Opened by name, a standard output that is appended to a file would replace that file.
  return name === '-' || name === '/dev/stdout' ? undefined : name;
}

/** Refuses an `-o` that is one of the inputs, under any name. */
export function requireSeparateOutput(args: Arguments): void {
  const destination = isSet(args, 'disable-output') ? undefined : destinationOf(args);
  const identity = destination && identityOf(destination);
  const input = identity && args.operands.find((operand) => identityOf(operand) === identity);
  if (!input) return;
  throw new UsageError(`'-o' would replace the input '${input}': name another file, or use gpuir opt --in-place`);
}

/** The format of an input's bytes. */
export function inputFormatOf(bytes: Uint8Array): OutputFormat {
  const magic = String.fromCharCode(...bytes.subarray(0, 4));
  if (magic === 'DXBC') return 'container';
  return magic === 'BC\xc0\xde' || magic === '\xde\xc0\x17\x0b' ? 'bitcode' : 'text';
}

/** The format that the flags or the name of the output ask for, if any. */
export function requestedFormatOf(args: Arguments): OutputFormat | 'input' | undefined {
  const emit = valueOf(args, 'emit') as OutputFormat | 'input' | undefined;
  if (emit !== undefined) return emit;
  const named = BY_EXTENSION[path.extname(destinationOf(args) ?? '').toLowerCase()];
  if (!isSet(args, 'S')) return isSet(args, 'in-place') ? 'input' : named;
  if (named === undefined) return 'text';
  throw new UsageError(`'-S' asks for text, but '${destinationOf(args)}' is a name for ${named}: choose with --emit`);
}

/** The format to write. `input` is that of the input, and `fallback` is for flags that say nothing. */
export function outputFormatOf(args: Arguments, input: OutputFormat, fallback: OutputFormat = 'text'): OutputFormat {
  const format = requestedFormatOf(args) ?? fallback;
  return format === 'input' ? input : format;
}

/** The module's bytes in that format. `log` takes what the writer has to say. */
export async function encodeModule(
  module: Module,
  format: OutputFormat,
  registry: Registry,
  log: (text: string) => void = writeMessage,
): Promise<Uint8Array> {
  if (format === 'text') return Buffer.from(printModule(module));
  const { writeModule } = await loadWriter();
  const known = module.warnings.length;
  const bytes = writeModule(module, { format, registry });
  log(describeDiagnostics(module.warnings.slice(known)));
  return bytes;
}

/** Writes finished bytes to `-o`, whole or not at all, or else to standard output. */
export async function deliver(chunks: Iterable<Uint8Array>, format: OutputFormat, args: Arguments): Promise<void> {
  const destination = destinationOf(args);
  if (destination !== undefined) return writeSingleOutput(destination, chunks);
  if (format !== 'text' && isTerminal(STANDARD_OUTPUT)) {
    throw new UsageError('binary output is not for a terminal: name a file with -o, or redirect it');
  }
  writeResult(chunks);
}

/** Writes the module as the flags say. `input` is the format that `--emit=input` means. */
export async function emitModule(
  module: Module,
  args: Arguments,
  registry: Registry,
  input: OutputFormat,
): Promise<void> {
  const format = outputFormatOf(args, input);
  await deliver([await encodeModule(module, format, registry)], format, args);
}
