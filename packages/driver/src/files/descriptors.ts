/** Reads and writes file descriptors to the end, without Node's streams, which cost more to load than a small run. */
import { fs } from '../node-modules.js';

const CHUNK = 1 << 16;

/** The `code` of an error from the system, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Writes all of `bytes`. If the reader has gone, as `head` does, the rest is dropped without a word. */
export function writeAll(descriptor: number, bytes: Uint8Array): void {
  try {
    for (let done = 0; done < bytes.length;) done += patiently(() => fs.writeSync(descriptor, bytes, done));
  } catch (error) {
    if (codeOf(error) !== 'EPIPE') throw error;
  }
}

/** Reads a pipe or a device to its end. `checkSize` is told the total so far, and may throw. */
export function readAll(descriptor: number, checkSize: (size: number) => void): Uint8Array {
  const chunks: Uint8Array[] = [];
  const buffer = Buffer.allocUnsafe(CHUNK);
  let size = 0;
  for (let count; (count = patiently(() => fs.readSync(descriptor, buffer))) > 0;) {
    checkSize((size += count));
    chunks.push(Buffer.copyBytesFrom(buffer, 0, count));
  }
  return Buffer.concat(chunks, size);
}

/** A pipe shared with another process may have been made non-blocking, and is then busy rather than slow. */
function patiently(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      // That is how a pipe ends on Windows.
      if (codeOf(error) === 'EOF') return 0;
      if (codeOf(error) !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}
