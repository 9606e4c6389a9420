/** Questions about where a path leads. None fails for a file that is missing: reading or writing it reports that. */
import type { BigIntStats } from 'node:fs';
import { fs, path } from '../node-modules.js';

/** Whether `file` is `folder` or lies below it, going by their names alone. */
export function contains(folder: string, file: string): boolean {
  const way = path.relative(folder, file);
  return way.split(path.sep)[0] !== '..' && !path.isAbsolute(way);
}

/** The absolute path with every link followed, as far as it exists. */
export function realPathOf(file: string): string {
  try {
    return fs.realpathSync.native(file);
  } catch {
    const folder = path.dirname(file);
    return folder === file ? path.resolve(file) : path.join(realPathOf(folder), path.basename(file));
  }
}

/** The same for all the names of one plain file, whether links or letter case make them differ. */
export function identityOf(file: string): string | undefined {
  const status = statusOf(file);
  return status?.isFile() ? `${status.dev}:${status.ino}` : undefined;
}

/** The size of a file, or 0 if there is none. */
export function sizeOf(file: string): number {
  return Number(statusOf(file)?.size ?? 0);
}

function statusOf(file: string): BigIntStats | undefined {
  try {
    // Windows numbers its files beyond what a double holds.
    return fs.statSync(file, { bigint: true, throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
