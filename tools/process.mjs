/** Runs other programs, two at a time, and collects what they print. */
import { spawn } from 'node:child_process';
import pLimit from 'p-limit';

/** The environment for child processes. Node reads extra certificates at every start, which doubles its start-up. */
export const environment = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

/** How many programs run at once. `GPUIR_JOBS` changes it. */
export const jobs = Number(process.env.GPUIR_JOBS ?? 2);

const limit = pLimit(jobs);

/**
 * Runs `[program, ...arguments]`, and resolves to `{ status, signal, timedOut, stdout, stderr }` however it ends.
 * Options: `input` (a string or bytes), `cwd`, `env`, `timeout` (seconds), `encoding` (`'buffer'` for bytes).
 */
export function run([program, ...args], { input, cwd, env = environment, timeout = 600, encoding = 'utf8' } = {}) {
  return limit(
    () =>
      new Promise((resolve, reject) => {
        const child = spawn(program, args, { cwd, env, timeout: timeout * 1000, killSignal: 'SIGKILL' });
        const stdout = [];
        const stderr = [];
        child.stdout.on('data', (chunk) => stdout.push(chunk));
        child.stderr.on('data', (chunk) => stderr.push(chunk));
        // A program may exit without reading all of its input. Its status tells whether that is a failure.
        child.stdin.on('error', () => {});
        child.stdin.end(input);
        child.on('error', (error) =>
          reject(error.code === 'ENOENT' ? new Error(`${program} is not installed`) : error),
        );
        child.on('close', (status, signal) => {
          const bytes = Buffer.concat(stdout);
          resolve({
            status,
            signal,
            timedOut: child.killed,
            stdout: encoding === 'buffer' ? bytes : bytes.toString(encoding),
            stderr: Buffer.concat(stderr).toString(),
          });
        });
      }),
  );
}

/** Like `run`, but resolves to the standard output, and rejects unless the exit status is 0. */
export async function output(command, options) {
  const { status, signal, timedOut, stdout, stderr } = await run(command, options);
  if (status === 0) return stdout;
  const ending = timedOut ? 'no answer in time' : (signal ?? `exit ${status}`);
  const said = (stderr.trim() || String(stdout).trim()).slice(0, 2000);
  throw new Error(`${ending} from ${command.join(' ').slice(0, 400)}\n${said}`);
}
