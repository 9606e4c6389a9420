/** Spreads a launch's groups over threads. Each compiles the kernel for itself, and all share its memory. */
import type { Module } from '@gpuir/ir-core';
import type { LaunchDescription, LaunchOptions, LaunchResult, LaunchShare, ThreadReport } from '@gpuir/ir-launch';
import { UsageError } from '@gpuir/pass-registry';
import type { Invocation } from '../command-line/command.js';
import { type Arguments, countOf, isSet } from '../command-line/parse-arguments.js';
import { readInput } from '../files/read-input.js';
import { loadProject } from '../plugins/load-project.js';
import { loadOptional } from '../plugins/optional-packages.js';
import { messageOf } from '../terminal/messages.js';
import { type Progress, startProgress } from '../terminal/progress.js';

/** In milliseconds. A launch that is over sooner shows no bar. */
const BETWEEN_DRAWINGS = 250;

export interface LaunchOrder {
  readonly args: Arguments;
  readonly distributionUrl: string;
  readonly bytes: Uint8Array;
  readonly share: LaunchShare;
  readonly thread: number;
}

/** A report, or why the thread gave up. */
export type LaunchOutcome = ThreadReport | string;

async function optionsOf(invocation: Invocation, module: Module): Promise<LaunchOptions> {
  const { args } = invocation;
  const { loadLaunchTargets } = await loadOptional('@gpuir/ir-launch', invocation, 'gpuir launch');
  const { registry } = await loadProject(invocation);
  const targets = await loadLaunchTargets(module, registry);
  return { registry, targets, checks: !isSet(args, 'no-checks'), maxSteps: countOf(args, 'max-steps') };
}

/** `bytes` are those that the module was read from. */
export async function runLaunch(
  invocation: Invocation,
  module: Module,
  bytes: Uint8Array,
  description: LaunchDescription,
): Promise<LaunchResult> {
  const { args } = invocation;
  const { PreparedLaunch } = await loadOptional('@gpuir/ir-launch', invocation, 'gpuir launch');
  let progress: Progress | undefined;
  let [shown, shownAt] = [0, Date.now()];
  const onProgress = (done: number, groups: number): void => {
    if (Date.now() - shownAt < BETWEEN_DRAWINGS) return;
    (progress ??= startProgress(groups, 'groups'))?.advance(done - shown);
    [shown, shownAt] = [done, Date.now()];
  };
  const launch = new PreparedLaunch(module, description, { ...(await optionsOf(invocation, module)), onProgress });
  const threads = Math.max(1, Math.min(countOf(args, 'j') ?? 1, launch.groupCount));
  const share = launch.share(threads);
  const pool = threads > 1 ? (await import('../batch/worker-pool.js')).createPool(threads - 1) : undefined;
  try {
    const { url: distributionUrl } = await invocation.distribution();
    const others = Array.from({ length: threads - 1 }, (_, i): Promise<LaunchOutcome> => {
      const order: LaunchOrder = { args, distributionUrl, bytes, share, thread: i + 1 };
      return pool!.run(order, { name: 'joinLaunch' }).catch(messageOf);
    });
    const reports = [launch.run(share)];
    for (const outcome of await Promise.all(others)) {
      if (typeof outcome === 'string') throw new UsageError(outcome);
      reports.push(outcome);
    }
    if (!launch.mustRepeatAlone(reports)) return launch.finish(share, reports);
    const alone = launch.share();
    return launch.finish(alone, [launch.run(alone)]);
  } finally {
    progress?.clear();
    await pool?.destroy();
  }
}

/** What a worker does. */
export async function joinLaunch({ args, distributionUrl, bytes, share, thread }: LaunchOrder): Promise<LaunchOutcome> {
  const invocation: Invocation = { args, distribution: () => import(distributionUrl), inWorker: true };
  const { PreparedLaunch } = await loadOptional('@gpuir/ir-launch', invocation, 'gpuir launch');
  const module = await readInput(args.operands[0], args, bytes);
  return new PreparedLaunch(module, share.description, await optionsOf(invocation, module), { share, thread }).run(
    share,
  );
}
