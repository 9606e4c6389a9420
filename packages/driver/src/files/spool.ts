/**
 * A nameless file beside the output, in which a large text waits until it can be put in order. That takes a fifth
 * off a run's memory. It is not in the folder for temporary files, which is often memory itself. Text that is
 * unchanged never enters it, and stays in the input.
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

/** Bytes that were appended one after another, and are in one place. */
interface Piece extends Span {
  /** A view of the input, or an offset in the file. */
  readonly place: Uint8Array | number;
}

export class Spool {
  private descriptor: number | undefined;
  private readonly pieces: Piece[] = [];
  private fileSize = 0;

  constructor(private readonly output: string) {}

  readonly append = (bytes: Uint8Array, isOfInput: boolean): void => {
    const start = this.pieces.at(-1)?.end ?? 0;
    this.pieces.push({ start, end: start + bytes.length, place: isOfInput ? bytes : this.fileSize });
    if (isOfInput) return;
    try {
      writeAll((this.descriptor ??= this.open()), bytes);
      this.fileSize += bytes.length;
    } catch (error) {
      throw fileError(error, 'write', this.output);
    }
  };

  /** Those spans of what was appended, a block at a time. Each block is good only until the next is asked for. */
  *read(spans: readonly Span[]): Generator<Uint8Array> {
    const block = new Uint8Array(BLOCK);
    let filled = 0;
    for (const { start, end } of spans) {
      for (let at = start, index = this.indexAt(at); at < end;) {
        const { place, ...piece } = this.pieces[index];
        const offset = at - piece.start;
        let count = Math.min(end, piece.end) - at;
        if (typeof place !== 'number' && filled === 0 && count >= BLOCK) {
          yield place.subarray(offset, offset + count);
        } else {
          count = this.fill(block.subarray(filled, filled + count), place, offset);
          filled = (filled + count) % BLOCK;
          if (filled === 0) yield block;
        }
        at += count;
        if (at === piece.end) index++;
      }
    }
    yield block.subarray(0, filled);
  }

  private indexAt(offset: number): number {
    let low = 0;
    for (let high = this.pieces.length; high - low > 1;) {
      const middle = (low + high) >>> 1;
      if (this.pieces[middle].start <= offset) low = middle;
      else high = middle;
    }
    return low;
  }

  private fill(room: Uint8Array, place: Piece['place'], offset: number): number {
    if (typeof place !== 'number') room.set(place.subarray(offset, offset + room.length));
    else if (fs.readSync(this.descriptor!, room, 0, room.length, place + offset) < room.length)
      throw new Error('a temporary file was cut short');
    return room.length;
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
