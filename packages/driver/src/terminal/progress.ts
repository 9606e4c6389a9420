/** A progress bar on standard error, if that is a terminal. */
import { isTerminal, STANDARD_ERROR } from './standard-streams.js';

export interface Progress {
  advance(): void;
  /** Wipes the bar's line, so that a message can take it. The bar comes back by itself. */
  clear(): void;
  stop(): void;
}

export async function startProgress(total: number): Promise<Progress | undefined> {
  if (total < 2 || process.env.TERM === 'dumb' || !isTerminal(STANDARD_ERROR)) return undefined;
  const { SingleBar } = (await import('cli-progress')).default;
  // With `linewrap` the terminal's modes are left alone, so an interrupt has none to restore.
  const format = '[{bar}] {value}/{total} files';
  const bar = new SingleBar({ format, clearOnComplete: true, linewrap: true, forceRedraw: true });
  bar.start(total, 0);
  return {
    advance: () => bar.increment(),
    clear: () => void process.stderr.write('\r\x1b[K'),
    stop: () => bar.stop(),
  };
}
