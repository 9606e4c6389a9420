/**
 * A progress bar on standard error, if that is a terminal. It uses only its own line and no mode of the terminal, so
 * messages can scroll past above it and an interrupt leaves nothing to restore.
 */
import { writeAll } from '../files/descriptors.js';
import { isTerminal, STANDARD_ERROR } from './standard-streams.js';

const WIDTH = 30;

export interface Progress {
  /** Counts that many more files as done, and draws the bar. */
  advance(files: number): void;
  /** Wipes the bar, so that a message can take its line. */
  clear(): void;
}

export function startProgress(total: number, unit = 'files'): Progress | undefined {
  if (total < 2 || process.env.TERM === 'dumb' || !isTerminal(STANDARD_ERROR)) return undefined;
  let done = 0;
  const draw = (line: string): void => writeAll(STANDARD_ERROR, Buffer.from(`\r${line}\x1b[K`));
  const advance = (files: number): void => {
    done += files;
    draw(`[${'='.repeat((WIDTH * done) / total).padEnd(WIDTH)}] ${done}/${total} ${unit}`);
  };
  advance(0);
  return { advance, clear: () => draw('') };
}
