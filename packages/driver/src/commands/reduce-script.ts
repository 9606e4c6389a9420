/** Runs the user's script on candidates for `gpuir reduce`. Each gets a private folder and a process group of its own. */
import { type ChildProcess, spawn } from 'node:child_process';
import { tmpdir } from 'node:os';
import { UsageError } from '@gpuir/pass-registry';
import { codeOf } from '../files/descriptors.js';
import { fs, path } from '../node-modules.js';

export interface ScriptSettings {
  readonly program: string;
  /** They come before the candidate's path. */
  readonly arguments: readonly string[];
  /** What each candidate is called. */
  readonly fileName: string;
  readonly seconds: number | undefined;
}

export interface Trial {
  /** Whether the script exited with 0. */
  readonly isInteresting: Promise<boolean>;
  /** Ends the script, and whatever it started. */
  cancel(): void;
}

const LONGEST_TIMER = 2 ** 31 - 1;

export class ScriptRunner {
  private readonly folder = fs.mkdtempSync(path.join(tmpdir(), 'gpuir-reduce-'));
  private readonly running = new Set<ChildProcess>();
  private started = 0;

  constructor(private readonly settings: ScriptSettings) {}

  /** How many times the script has been started. */
  get count(): number {
    return this.started;
  }

  /** With `isHeard`, what the script prints goes to standard error. */
  start(bytes: Uint8Array, isHeard = false): Trial {
    const { program, fileName, seconds } = this.settings;
    const folder = path.join(this.folder, String(this.started++));
    const file = path.join(folder, fileName);
    fs.mkdirSync(folder);
    fs.writeFileSync(file, bytes);
    const output = isHeard ? process.stderr.fd : 'ignore';
    // A bare name that is a file here means that file, as users of llvm-reduce expect.
    const command = fs.existsSync(program) ? path.resolve(program) : program;
    const child = spawn(command, [...this.settings.arguments, file], {
      stdio: ['ignore', output, output],
      detached: true,
    });
    this.running.add(child);
    const cancel = (): void => this.kill(child);
    const timer = seconds === undefined ? undefined : setTimeout(cancel, Math.min(seconds * 1000, LONGEST_TIMER));
    const isInteresting = new Promise<boolean>((resolve, reject) => {
      child.once('exit', (code) => resolve(code === 0));
      child.once('error', (error) => reject(new UsageError(`cannot run the test '${program}': ${reasonOf(error)}`)));
    }).finally(() => {
      clearTimeout(timer);
      this.running.delete(child);
      fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    });
    // Nobody waits for a trial that is cancelled.
    isInteresting.catch(() => undefined);
    return { isInteresting, cancel };
  }

  /** Ends the scripts that still run, and removes the candidates. */
  close(): void {
    for (const child of this.running) this.kill(child);
    fs.rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
  }

  private kill(child: ChildProcess): void {
    if (child.pid === undefined || !this.running.has(child)) return;
    try {
      process.kill(-child.pid, 'SIGKILL');
    } catch {
      // The group has just ended, or the system has no process groups.
      child.kill('SIGKILL');
    }
  }
}

function reasonOf(error: Error): string {
  const code = codeOf(error);
  if (code === 'ENOENT') return 'there is no such program, or its #! line names none (does it end in CRLF?)';
  return code === 'EACCES' ? 'it is not executable, so run chmod +x on it' : error.message;
}
