/** What a worker thread runs. It loads the plugins once, as the main thread did, and writes no file itself. */
import { attempt, type Outcome, type Task, type TaskFactory, type WorkOrder } from './batch/task.js';
import type { LaunchOrder, LaunchOutcome } from './commands/launch-threads.js';

const FACTORIES: Readonly<Record<WorkOrder['command'], () => Promise<TaskFactory<unknown>>>> = {
  opt: async () => (await import('./commands/opt-task.js')).createOptTask,
  lint: async () => (await import('./commands/lint-task.js')).createLintTask,
};

let task: Task<unknown> | undefined;

// The pool hears of a worker that throws, but would wait for ever for one that exits.
process.exit = (code): never => {
  throw new Error(`it called process.exit(${code ?? ''})`);
};
process.getBuiltinModule('node:module').syncBuiltinESMExports();

export default async function work({ command, args, distributionUrl, files }: WorkOrder): Promise<Outcome<unknown>[]> {
  task ??= await (await FACTORIES[command]())({ args, distribution: () => import(distributionUrl), inWorker: true });
  const outcomes: Outcome<unknown>[] = [];
  for (const file of files) outcomes.push(await attempt(task, file));
  return outcomes;
}

export async function joinLaunch(order: LaunchOrder): Promise<LaunchOutcome> {
  return (await import('./commands/launch-threads.js')).joinLaunch(order);
}
