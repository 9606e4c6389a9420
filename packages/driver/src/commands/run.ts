/** `gpuir run`: interprets `main`, as `lli` does, or any one function. */
import { IrError, verifyModule } from '@gpuir/ir-core';
import { UsageError } from '@gpuir/pass-registry';
import type { Invocation } from '../command-line/command.js';
import { COMMANDS } from '../command-line/commands.js';
import { countOf, valueOf } from '../command-line/parse-arguments.js';
import { writeAll } from '../files/descriptors.js';
import { readInput } from '../files/read-input.js';
import { loadProject } from '../plugins/load-project.js';
import { describeDiagnostics } from '../terminal/messages.js';
import { STANDARD_ERROR, writeMessage, writeResult } from '../terminal/standard-streams.js';

export async function run(invocation: Invocation): Promise<number> {
  const { args } = invocation;
  const [file, ...programArguments] = args.operands;
  if (file === undefined) throw new UsageError('name the file to run, or - for standard input');
  const maxSteps = countOf(args, 'max-steps');
  const { registry } = await loadProject(invocation);
  const { ExecutionError, runFunction, runMain } = await import('@gpuir/ir-interpreter');
  const module = await readInput(file, args);
  const faults = verifyModule(module);
  writeMessage(describeDiagnostics(module.warnings));
  if (faults.length > 0) throw new IrError(faults);

  const write = (bytes: Uint8Array, stream: 'stdout' | 'stderr'): void =>
    stream === 'stdout' ? writeResult([bytes]) : writeAll(STANDARD_ERROR, bytes);
  const options = { registry, maxSteps, write };
  const entry = valueOf(args, 'entry');
  try {
    if (entry === undefined) return runMain(module, programArguments, options);
    for (const line of runFunction(module, entry, programArguments, options)) writeResult(`${line}\n`);
    return 0;
  } catch (error) {
    if (!(error instanceof ExecutionError)) throw error;
    const callers = error.callStack.map((frame) => ({ severity: 'note' as const, message: `in ${frame}` }));
    const diagnostic = { ...error.diagnostic, file: error.diagnostic.file ?? module.name };
    writeMessage(describeDiagnostics([diagnostic]) + describeDiagnostics(callers));
    return COMMANDS.run.failure;
  }
}
