/** The work that a command does on each of many files, on the main thread or in a worker. */
import type { Invocation } from '../command-line/command.js';
import type { Arguments } from '../command-line/parse-arguments.js';
import { nameOfInput } from '../files/read-input.js';
import type { Project } from '../plugins/load-project.js';
import { describeFailure } from '../terminal/messages.js';

/** A command, ready to work on files. A result must be plain data, which can cross between threads. */
export interface Task<Result> {
  readonly command: 'opt' | 'lint';
  readonly project: Project;
  /** `log` takes what is for standard error. */
  run(file: string, log: (text: string) => void): Promise<Result>;
}

/** What became of one file. Without a result it failed, and the log says why. */
export interface Outcome<Result> {
  readonly log: string;
  readonly result?: Result;
}

/** What a worker is sent: enough to make the task again, and the files to run it on. */
export interface WorkOrder {
  readonly command: Task<unknown>['command'];
  readonly args: Arguments;
  readonly distributionUrl: string;
  readonly files: readonly string[];
}

export type TaskFactory<Result> = (invocation: Invocation) => Promise<Task<Result>>;

/** Runs the task on one file, and never throws. */
export async function attempt<Result>(task: Task<Result>, file: string): Promise<Outcome<Result>> {
  let log = '';
  try {
    const result = await task.run(file, (text) => (log += text));
    return { log, result };
  } catch (error) {
    return { log: log + describeFailure(error, nameOfInput(file)) };
  }
}
