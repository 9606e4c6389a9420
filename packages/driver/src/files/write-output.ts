/** Writes output files whole or not at all. */
import type { Stats } from 'node:fs';
import { fs, path } from '../node-modules.js';
import { writeAll } from './descriptors.js';
import { fileError } from './file-error.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const SMALL_FILE = 1 << 20;
const OWNER_READS = 0o400;

/** Writes one file. A pipe may keep its writer waiting for ever, so only a plain file puts off an interrupt. */
export async function writeSingleOutput(file: string, chunks: Iterable<Uint8Array>): Promise<void> {
  if (isPlainOutput(file)) await uninterrupted(() => writeOutput(file, chunks));
  else writeOutput(file, chunks);
}

/** Whether it is, or will be, a file rather than a device or a pipe. */
export function isPlainOutput(file: string): boolean {
  return !fs.existsSync(file) || fs.statSync(file).isFile();
}

/** Writes beside the file and renames. Call it inside `uninterrupted`, so that nothing is left beside it. */
export function writeOutput(file: string, chunks: Iterable<Uint8Array>): void {
  try {
    const existing = fs.statSync(file, { throwIfNoEntry: false });
    // A device or a pipe, such as /dev/null, must not be replaced.
    if (existing && !existing.isFile()) return writeChunks(fs.openSync(file, 'w'), chunks);
    if (existing) fs.accessSync(file, fs.constants.W_OK);
    if (existing && holdsAlready(file, existing, chunks)) return fs.utimesSync(file, existing.atime, new Date());
    replace(existing ? fs.realpathSync.native(file) : file, existing, chunks);
  } catch (error) {
    throw fileError(error, 'write', file);
  }
}

/**
 * Replacing a file makes ext4 flush it, which takes longer than all the work on a small one. So one of ours that
 * would not change is only touched, for `make`.
 */
function holdsAlready(file: string, { size, uid, mode }: Stats, chunks: Iterable<Uint8Array>): boolean {
  if (!Array.isArray(chunks) || size > SMALL_FILE || uid !== process.geteuid?.() || !(mode & OWNER_READS)) return false;
  const bytes = chunks as Uint8Array[];
  if (bytes.reduce((sum, chunk) => sum + chunk.length, 0) !== size) return false;
  return fs.readFileSync(file).equals(Buffer.concat(bytes));
}

function replace(target: string, existing: Stats | undefined, chunks: Iterable<Uint8Array>): void {
  const temporary = temporaryBeside(target);
  // Until it has the owner and the group of the file that it replaces, the copy is for our eyes only.
  const descriptor = fs.openSync(temporary, 'wx', existing ? 0o600 : 0o666);
  let canRename: boolean;
  try {
    try {
      for (const chunk of chunks) writeAll(descriptor, chunk);
      canRename = existing === undefined || takeOwnerAndMode(descriptor, existing);
    } finally {
      fs.closeSync(descriptor);
    }
    if (canRename) return fs.renameSync(temporary, target);
  } catch (error) {
    fs.rmSync(temporary, { force: true });
    throw error;
  }
  // Another user's file stays theirs only if it is overwritten. Should that fail, the whole result stays beside it.
  fs.writeFileSync(target, fs.readFileSync(temporary));
  fs.rmSync(temporary);
}

/** False if this user may not give a file to that owner or group. */
function takeOwnerAndMode(descriptor: number, { uid, gid, mode }: Stats): boolean {
  const own = fs.fstatSync(descriptor);
  try {
    if (own.uid !== uid || own.gid !== gid) fs.fchownSync(descriptor, uid, gid);
  } catch {
    return false;
  }
  fs.fchmodSync(descriptor, mode);
  return true;
}

export function temporaryBeside(file: string): string {
  return path.join(path.dirname(file), `.gpuir-${Math.random().toString(36).slice(2)}.tmp`);
}

function writeChunks(descriptor: number, chunks: Iterable<Uint8Array>): void {
  try {
    for (const chunk of chunks) writeAll(descriptor, chunk);
  } finally {
    fs.closeSync(descriptor);
  }
}

/**
 * Puts off an interrupt until `action` is done. At any other time no handler is installed, so that even a pass that
 * never ends can be interrupted.
 */
export async function uninterrupted(action: () => void): Promise<void> {
  const resend = (signal: NodeJS.Signals): void => {
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.on(signal, resend);
  try {
    action();
  } finally {
    // Two turns of the event loop hold one poll for signals, wherever in it this started.
    await new Promise((resolve) => setImmediate(() => setImmediate(resolve)));
    for (const signal of SIGNALS) process.off(signal, resend);
  }
}
