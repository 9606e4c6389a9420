/**
 * A nameless file beside the output, in which a large text waits until it can be put in order. That takes a fifth
 * off a run's memory. It is not in the folder for temporary files, which is often memory itself.
 */
import type { Span } from '@gpuir/pass-registry';
import { fs } from '../node-modules.js';
import { writeAll } from './descriptors.js';
import { fileError } from './file-error.js';
import { isPlainOutput, temporaryBeside } from './write-output.js';

const BLOCK = 1 << 18;
const LARGE_INPUT = 4 << 20;

export function isWorthSpooling(input: string, output: string): boolean {
  return fs.existsSync(input) && fs.statSync(input).size >= LARGE_INPUT && isPlainOutput(output);
}

export class Spool {
  private descriptor: number | undefined;

  constructor(private readonly output: string) {}

  readonly append = (bytes: Uint8Array): void => {
    try {
      writeAll((this.descriptor ??= this.open()), bytes);
    } catch (error) {
      throw fileError(error, 'write', this.output);
    }
  };

  /** Those spans of what was appended, a block at a time. Each block is good only until the next is asked for. */
  *read(spans: readonly Span[]): Generator<Uint8Array> {
    const block = new Uint8Array(BLOCK);
    let filled = 0;
    for (const { start, end } of spans) {
      for (let at = start; at < end;) {
        const count = fs.readSync(this.descriptor!, block, filled, Math.min(BLOCK - filled, end - at), at);
        if (count === 0) throw new Error('a temporary file was cut short');
        at += count;
        filled = (filled + count) % BLOCK;
        if (filled === 0) yield block;
      }
    }
    yield block.subarray(0, filled);
  }

  close(): void {
    if (this.descriptor !== undefined) fs.closeSync(this.descriptor);
  }

  /** Without a name, it is gone however the process ends. */
  private open(): number {
    const file = temporaryBeside(fs.existsSync(this.output) ? fs.realpathSync(this.output) : this.output);
    const descriptor = fs.openSync(file, 'wx+', 0o600);
    fs.unlinkSync(file);
    return descriptor;
  }
}
