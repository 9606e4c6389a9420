/** `gpuir reduce`: tests the reducer's candidates with the user's script, and keeps the best in the output file. */
import { IrError } from '@gpuir/ir-core';
import type { Candidate, Reducer } from '@gpuir/ir-tools';
import { UsageError } from '@gpuir/pass-registry';
import { readModule, writeModule } from '@gpuir/toolkit';
import type { Invocation } from '../command-line/command.js';
import { type Arguments, countOf, isSet, valueOf, valuesOf } from '../command-line/parse-arguments.js';
import { destinationOf, inputFormatOf, requestedFormatOf } from '../files/module-output.js';
import { identityOf } from '../files/paths.js';
import { nameOfInput, readBytes } from '../files/read-input.js';
import { isPlainOutput, writeOutput } from '../files/write-output.js';
import { path } from '../node-modules.js';
import { loadProject } from '../plugins/load-project.js';
import { loadOptional } from '../plugins/optional-packages.js';
import { describeDiagnostics, plural } from '../terminal/messages.js';
import { writeMessage } from '../terminal/standard-streams.js';
import { ScriptRunner, type Trial } from './reduce-script.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const EXTENSIONS = { text: '.ll', bitcode: '.bc', container: '.dxil' };

export async function reduce(invocation: Invocation): Promise<number> {
  const { args } = invocation;
  const { file, program, output } = filesOf(args);
  const [jobs, seconds] = [countOf(args, 'j') ?? 1, countOf(args, 'timeout')];
  const tools = await loadOptional('@gpuir/ir-tools', invocation, 'gpuir reduce');
  const { registry } = await loadProject(invocation);
  const input = readBytes(file);
  const format = inputFormatOf(input);
  if ((requestedFormatOf(args) ?? format) !== format)
    throw new UsageError(
      `the result is ${format} as the input is, so call it ${path.parse(output).name}${EXTENSIONS[format]}`,
    );

  const fileName = file === '-' ? `input${EXTENSIONS[format]}` : path.basename(file);
  const reading = { from: valueOf(args, 'from'), ignoreDigest: isSet(args, 'ignore-digest') };
  const reducer = new tools.Reducer(input, {
    read: (bytes) => readModule(bytes, { ...reading, name: bytes === input ? nameOfInput(file) : fileName }),
    write: (module) => writeModule(module, { format, registry }),
    registry,
    warn: (warning) => writeMessage(describeDiagnostics([{ file: 'gpuir', ...warning }])),
  });

  const runner = new ScriptRunner({ program, arguments: valuesOf(args, 'test-arg'), fileName, seconds });
  const interrupt = (signal: NodeJS.Signals): void => {
    runner.close();
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.once(signal, interrupt);
  try {
    if (!(await runner.start(input, true).isInteresting)) {
      const message = `'${program}' does not exit with 0 on the input itself, so there is nothing to keep`;
      throw new IrError([{ severity: 'error', file: nameOfInput(file), message }]);
    }
    const say = (text: string): void => (isSet(args, 'quiet') ? undefined : writeMessage(`${text}\n`));
    const state = (): string => `${plural(reducer.best.length, 'byte')} after ${plural(runner.count, 'test')}`;
    writeOutput(output, [input]);
    await search(reducer, runner, jobs, ({ reduction }) => {
      writeOutput(output, [reducer.best]);
      say(`${reduction}: ${state()}`);
    });
    say(`${output}: from ${plural(input.length, 'byte')} to ${state()}`);
    return 0;
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupt);
    runner.close();
  }
}

function filesOf(args: Arguments): { file: string; program: string; output: string } {
  const [program, output] = [valueOf(args, 'test'), destinationOf(args)];
  if (args.operands.length !== 1) throw new UsageError('name one file to reduce, or - for standard input');
  if (!program) throw new UsageError('name the script that says whether a file is interesting, with --test');
  if (output === undefined || !isPlainOutput(output)) throw new UsageError('name a file for the result, with -o');
  if (identityOf(output) !== undefined && identityOf(output) === identityOf(program))
    throw new UsageError(`'-o' would replace the test '${program}'`);
  return { file: args.operands[0], program, output };
}

/** Verdicts are taken in the order of the candidates, so the result does not depend on `jobs`. */
async function search(
  reducer: Reducer,
  runner: ScriptRunner,
  jobs: number,
  gained: (best: Candidate) => void,
): Promise<void> {
  const queue: (Trial & { readonly candidate: Candidate })[] = [];
  for (;;) {
    for (let candidate; queue.length < jobs && (candidate = reducer.next());)
      queue.push({ candidate, ...runner.start(candidate.bytes) });
    const first = queue.shift();
    if (first === undefined) return;
    if (await first.isInteresting) {
      for (const trial of queue.splice(0)) trial.cancel();
      reducer.accept(first.candidate);
      if (reducer.best === first.candidate.bytes) gained(first.candidate);
    } else {
      reducer.reject(first.candidate);
    }
  }
}
