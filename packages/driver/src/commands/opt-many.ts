/** `gpuir opt` on many files. Only the main thread writes, so neither an interrupt nor a dying worker can tear a file. */
import { UsageError } from '@gpuir/pass-registry';
import { type Finished, runBatches } from '../batch/run-batches.js';
import type { Invocation } from '../command-line/command.js';
import { type Arguments, isSet, valueOf } from '../command-line/parse-arguments.js';
import { fileError } from '../files/file-error.js';
import { findAllInputs, type Input, shardOf } from '../files/find-inputs.js';
import { requestedFormatOf } from '../files/module-output.js';
import { markResults, type OutputPlan, planInFolder, planInPlace } from '../files/plan-outputs.js';
import { uninterrupted, writeOutput } from '../files/write-output.js';
import { fs, path } from '../node-modules.js';
import { describeFailure, plural } from '../terminal/messages.js';
import { writeMessage } from '../terminal/standard-streams.js';
import type { Totals } from './opt-instruments.js';
import { createOptTask, type OptResult } from './opt-task.js';

export async function optMany(invocation: Invocation): Promise<number> {
  const { args } = invocation;
  const destination = destinationOf(args);
  const isInShard = shardOf(args);
  const task = await createOptTask(invocation);
  const all = await findAllInputs(args);
  const plan = destination?.plan(all);
  const inputs = all.filter((input, index) => isInShard(index) && (plan?.has(input) ?? true));
  let failures = 0;
  let lastFolder: string | undefined;
  let totals: Totals | undefined;

  const finish = ({ input, result }: Finished<OptResult>): void => {
    if (!result?.passed) failures++;
    if (result?.totals) totals = totals ? addTotals(totals, result.totals) : result.totals;
    const file = plan?.get(input);
    if (file === undefined || result?.output === undefined) return;
    try {
      if (path.dirname(file) !== lastFolder) fs.mkdirSync(path.dirname(file), { recursive: true });
      lastFolder = path.dirname(file);
      writeOutput(file, result.output.chunks);
    } catch (error) {
      failures++;
      writeMessage(describeFailure(fileError(error, 'write', file)));
    }
  };
  await runBatches(task, inputs, invocation, (batch) => uninterrupted(() => batch.forEach(finish)));

  if (totals) writeMessage(await (await import('./opt-instruments.js')).describeTotals(totals, args));
  const done = `${inputs.length - failures} ${destination?.outcome ?? 'passed'}`;
  writeMessage(`gpuir: ${plural(inputs.length, 'file')}: ${done}, ${failures} failed\n`);
  return failures > 0 ? 1 : 0;
}

interface Destination {
  /** What the summary says became of the files. */
  readonly outcome: string;
  plan(inputs: readonly Input[]): OutputPlan;
}

function destinationOf(args: Arguments): Destination | undefined {
  if (args.operands.length === 0 || args.operands.includes('-')) {
    throw new UsageError('standard input is one file: it cannot go with other files, --out-dir, --in-place or --shard');
  }
  if (isSet(args, 'disable-output')) return undefined;
  if (isSet(args, 'in-place')) {
    if (isSet(args, 'o') || isSet(args, 'out-dir')) throw new UsageError("--in-place goes without '-o' and --out-dir");
    if (requestedFormatOf(args) === 'input') return { outcome: 'rewritten', plan: planInPlace };
    throw new UsageError('--in-place keeps the format of each file: for another format, use --out-dir');
  }
  if (isSet(args, 'o')) throw new UsageError("'-o' names one file: with many files or a folder, use --out-dir alone");
  const folder = valueOf(args, 'out-dir');
  if (!folder) {
    throw new UsageError('many files, a folder or --shard need --out-dir FOLDER, --in-place or -disable-output');
  }
  return {
    outcome: `written to ${folder}`,
    plan(inputs) {
      // Outputs are joined to it, which drops a `missing/..`, so the checks must look at that same folder.
      const normal = path.normalize(folder);
      const plan = planInFolder(inputs, normal, requestedFormatOf(args) ?? 'text');
      markResults(normal, args.operands);
      return plan;
    },
  };
}

function addTotals(sums: Totals, more: Totals): Totals {
  for (const table of ['timings', 'statistics'] as const) {
    for (const [name, amount] of more[table]) sums[table].set(name, (sums[table].get(name) ?? 0) + amount);
  }
  sums.tallies.push(...more.tallies);
  return sums;
}
