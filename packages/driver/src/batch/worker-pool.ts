/** Runs batches of files on worker threads, and outlives a worker that dies. */
import { Tinypool } from 'tinypool';
import { describeDiagnostics, messageOf } from '../terminal/messages.js';
import type { Outcome, WorkOrder } from './task.js';

export function createPool(threads: number): Tinypool {
  const filename = new URL('./worker.js', import.meta.url).href;
  const pool = new Tinypool({ filename, minThreads: threads, maxThreads: threads });
  // A worker that dies between tasks has lost nothing, and the pool replaces it.
  pool.on('error', () => {});
  return pool;
}

export class WorkerPool<Result> {
  private readonly pool: Tinypool;

  constructor(
    threads: number,
    private readonly order: Omit<WorkOrder, 'files'>,
  ) {
    this.pool = createPool(threads);
  }

  /** One outcome for each file. When a worker dies, its files are tried singly, so that only the cause fails. */
  async run(files: readonly string[]): Promise<Outcome<Result>[]> {
    try {
      return (await this.pool.run({ ...this.order, files })) as Outcome<Result>[];
    } catch (error) {
      if (files.length === 1) {
        const message = `the worker died on this file: ${messageOf(error)}`;
        return [{ log: describeDiagnostics([{ severity: 'error', file: files[0], message }]) }];
      }
      const outcomes: Outcome<Result>[] = [];
      for (const file of files) outcomes.push(...(await this.run([file])));
      return outcomes;
    }
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }
}
