/** Writes output files whole or not at all. */
import { fs, path } from '../node-modules.js';
import { writeAll } from './descriptors.js';
import { fileError } from './file-error.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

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
    const target = existing ? fs.realpathSync(file) : file;
    const temporary = temporaryBeside(target);
    const descriptor = fs.openSync(temporary, 'wx');
    try {
      writeChunks(descriptor, chunks);
      if (existing) fs.chmodSync(temporary, existing.mode);
      fs.renameSync(temporary, target);
    } catch (error) {
      fs.rmSync(temporary, { force: true });
      throw error;
    }
  } catch (error) {
    throw fileError(error, 'write', file);
  }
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
