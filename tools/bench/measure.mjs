/** Times whole processes, and reads their peak memory from GNU time. */
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { environment } from '../process.mjs';

const timeLimitSeconds = 120;

function median(numbers) {
  const sorted = numbers.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

function measureOnce(command, scratch) {
  const report = join(scratch, 'peak-memory');
  const wrapped = [String(timeLimitSeconds), 'time', '--format=%M', `--output=${report}`, ...command];
  const start = performance.now();
  const { status, stderr, error } = spawnSync('timeout', wrapped, {
    env: environment,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const seconds = (performance.now() - start) / 1000;
  if (error) throw error;
  if (status === 124) throw new Error(`no answer in ${timeLimitSeconds} s`);
  if (status !== 0) throw new Error(`exit ${status}: ${stderr.toString().trim().split('\n')[0].slice(0, 200)}`);
  return { seconds, megabytes: (Number(readFileSync(report, 'utf8')) * 1024) / 1e6 };
}

/**
 * Returns `measure(commands, runs, prepare)`, which runs the commands in turn, `runs` times over, so that a change in the
 * machine's speed falls on all alike, and gives each one's median `{ seconds, megabytes }`. `prepare` is called
 * before each round, and is not timed.
 */
export function createMeasurer(scratch) {
  // Starting the wrappers takes milliseconds. Left in, that would pull the ratios of short runs towards 1.
  const overhead = Math.min(...Array.from({ length: 15 }, () => measureOnce(['true'], scratch).seconds));
  return (commands, runs, prepare) => {
    const rounds = Array.from({ length: runs }, () => {
      prepare?.(scratch);
      return commands.map((command) => measureOnce(command, scratch));
    });
    return commands.map((_, index) => ({
      seconds: median(rounds.map((round) => round[index].seconds)) - overhead,
      megabytes: median(rounds.map((round) => round[index].megabytes)),
    }));
  };
}
