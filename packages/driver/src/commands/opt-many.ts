/** `gpuir opt` on many files. Only the main thread writes, so neither an interrupt nor a dying worker can tear a file. */
import { UsageError } from '@gpuir/pass-registry';
import { type Finished, runBatches } from '../batch/run-batches.js';
import type { Invocation } from '../command-line/command.js';
import { type Arguments, isSet, valueOf } from '../command-line/parse-arguments.js';
import { fileError } from '../files/file-error.js';
import { findInputs } from '../files/find-inputs.js';
import { uninterrupted, writeOutput } from '../files/write-output.js';
import { fs, path } from '../node-modules.js';
import { describeFailure, plural } from '../terminal/messages.js';
import { writeMessage } from '../terminal/standard-streams.js';
import type { Totals } from './opt-instruments.js';
import { createOptTask, type OptResult } from './opt-task.js';

export async function optMany(invocation: Invocation): Promise<number> {
  const { args } = invocation;
  const folder = outputFolderOf(args);
  const task = await createOptTask(invocation);
  const inputs = await findInputs(args);
  let failures = 0;
  let lastFolder: string | undefined;
  let totals: Totals | undefined;

  const finish = ({ input, result }: Finished<OptResult>): void => {
    if (result === undefined) return void failures++;
    if (result.totals) totals = totals ? addTotals(totals, result.totals) : result.totals;
    if (folder === undefined) return;
    const file = path.join(folder, input.outputName);
    try {
      if (path.dirname(file) !== lastFolder) fs.mkdirSync(path.dirname(file), { recursive: true });
      lastFolder = path.dirname(file);
      writeOutput(file, result.output);
    } catch (error) {
      failures++;
      writeMessage(describeFailure(fileError(error, 'write', file)));
    }
  };
  await runBatches(task, inputs, invocation, (batch) => uninterrupted(() => batch.forEach(finish)));

  if (totals) writeMessage((await import('./opt-instruments.js')).describeTotals(totals, args));
  const done = `${inputs.length - failures} ${folder === undefined ? 'passed' : `written to ${folder}`}`;
  writeMessage(`gpuir: ${plural(inputs.length, 'file')}: ${done}, ${failures} failed\n`);
  return failures > 0 ? 1 : 0;
}

function outputFolderOf(args: Arguments): string | undefined {
  if (args.operands.length === 0 || args.operands.includes('-')) {
    throw new UsageError('standard input is one file: it cannot go with other files, --out-dir or --shard');
  }
  if (isSet(args, 'disable-output')) return undefined;
  if (isSet(args, 'o')) throw new UsageError("'-o' names one file: with many files or a folder, use --out-dir alone");
  const folder = valueOf(args, 'out-dir');
  if (!folder) throw new UsageError('many files, a folder or --shard need --out-dir FOLDER, or -disable-output');
  return folder;
}

function addTotals(sums: Totals, more: Totals): Totals {
  for (const table of Object.keys(sums) as (keyof Totals)[]) {
    for (const [name, amount] of more[table]) sums[table].set(name, (sums[table].get(name) ?? 0) + amount);
  }
  return sums;
}
