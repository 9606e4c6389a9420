/**
 * Runs a task on many files, `-j` at a time, and reports them in order whatever `-j` is. The main thread is one of
 * the lanes where that is safe: it is warm already, and saves a worker's memory.
 */
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Invocation } from '../command-line/command.js';
import { countOf } from '../command-line/parse-arguments.js';
import type { Input } from '../files/find-inputs.js';
import { sizeOf } from '../files/paths.js';
import { describeDiagnostics } from '../terminal/messages.js';
import { startProgress } from '../terminal/progress.js';
import { writeMessage } from '../terminal/standard-streams.js';
import { attempt, type Outcome, type Task } from './task.js';
import type { WorkerPool } from './worker-pool.js';

/** A batch closes at this many bytes or files: enough that messages between threads cost little. */
const BATCH_BYTES = 256 << 10;
const BATCH_FILES = 16;
/** A worker is started for each this many bytes. On less, it would still be warming up at the end. */
const BYTES_PER_LANE = 2 << 20;
/** About how much a lane reads before its code is all optimised. */
const WARM_UP_BYTES = 16 << 20;
/** A file past this size might exhaust the heap, which ends a worker but would end the run on the main thread. */
const LARGE_FILE = 32 << 20;
/** How many batches may finish ahead of a slow one. It bounds the memory that their outcomes hold. */
const MOST_AHEAD = 32;

export type Finished<Result> = Outcome<Result> & { readonly input: Input };

/** Takes each batch once its logs are written, in the order of the inputs. It may write until it first waits. */
type Reporter<Result> = (batch: readonly Finished<Result>[]) => void | Promise<void>;

type Lane<Result> = (files: readonly string[]) => Promise<Outcome<Result>[]>;

export async function runBatches<Result>(
  task: Task<Result>,
  inputs: readonly Input[],
  invocation: Invocation,
  report: Reporter<Result>,
): Promise<void> {
  const sizes = inputs.map((input) => sizeOf(input.file));
  const { lanes, pool } = await openLanes(task, inputs, sizes, invocation);
  const progress = startProgress(inputs.length);
  const batches = formBatches(inputs, sizes, lanes.length);
  const reported: Promise<void>[] = [];
  let next = 0;

  const finish = async (batch: readonly Input[], outcomes: readonly Outcome<Result>[]): Promise<void> => {
    progress?.clear();
    writeMessage(outcomes.map((outcome) => outcome.log).join(''));
    const reporting = report(outcomes.map((outcome, index) => ({ ...outcome, input: batch[index] })));
    progress?.advance(batch.length);
    await reporting;
  };

  const drive = async (lane: Lane<Result>): Promise<void> => {
    while (next < batches.length) {
      const index = next++;
      const running = runBatch(lane, batches[index]);
      reported[index] = Promise.all([running, reported[index - 1]]).then(([outcomes]) =>
        finish(batches[index], outcomes),
      );
      // A failure to report is thrown below, by whoever waits for it.
      reported[index].catch(() => {});
      await running;
      await reported[index - MOST_AHEAD];
    }
  };

  try {
    await Promise.all(lanes.map(drive));
    await reported.at(-1);
  } finally {
    progress?.clear();
    await pool?.close();
  }
}

async function runBatch<Result>(lane: Lane<Result>, batch: readonly Input[]): Promise<Outcome<Result>[]> {
  const outcomes = await lane(batch.filter((input) => input.refusal === undefined).map((input) => input.file));
  return batch.map(({ file, refusal }) =>
    refusal === undefined
      ? outcomes.shift()!
      : { log: describeDiagnostics([{ severity: 'error', file, message: refusal }]) },
  );
}

async function openLanes<Result>(
  task: Task<Result>,
  inputs: readonly Input[],
  sizes: readonly number[],
  { args, distribution }: Invocation,
): Promise<{ lanes: Lane<Result>[]; pool?: WorkerPool<Result> }> {
  const bytes = sizes.reduce((sum, size) => sum + size, 0);
  const count = Math.min(countOf(args, 'j') ?? defaultLanes(bytes), inputs.length);
  const here: Lane<Result> = async (files) => {
    const outcomes: Outcome<Result>[] = [];
    for (const file of files) {
      // Lets workers be fed, and results be written, between files.
      await nextTurn();
      outcomes.push(await attempt(task, file));
    }
    return outcomes;
  };
  // Only the main thread can read standard input.
  const staysHere = inputs.length < 2 || inputs.some((input) => input.file === '-');
  const isRisky = task.project.hasUserPlugins || sizes.some((size) => size > LARGE_FILE);
  const workers = staysHere ? 0 : isRisky ? count : count - 1;
  if (workers === 0) return { lanes: [here] };
  const { WorkerPool } = await import('./worker-pool.js');
  const pool = new WorkerPool<Result>(workers, {
    command: task.command,
    args,
    distributionUrl: (await distribution()).url,
  });
  const inWorkers = Array.from({ length: workers }, (): Lane<Result> => (files) => pool.run(files));
  return { lanes: isRisky ? inWorkers : [...inWorkers, here], pool };
}

function defaultLanes(bytes: number): number {
  const cores = process.getBuiltinModule('node:os').availableParallelism();
  // While a lane warms up, V8's optimiser keeps a second core busy for it.
  const room = bytes < cores * WARM_UP_BYTES ? Math.ceil(cores / 2) : cores;
  return Math.min(room, Math.ceil(bytes / BYTES_PER_LANE) || 1);
}

function formBatches(inputs: readonly Input[], sizes: readonly number[], lanes: number): Input[][] {
  const mostFiles = Math.min(BATCH_FILES, Math.ceil(inputs.length / lanes));
  const batches: Input[][] = [];
  let bytes = Infinity;
  inputs.forEach((input, index) => {
    if (bytes + sizes[index] > BATCH_BYTES || batches.at(-1)!.length === mostFiles) {
      batches.push([]);
      bytes = 0;
    }
    batches.at(-1)!.push(input);
    bytes += sizes[index];
  });
  return batches;
}
