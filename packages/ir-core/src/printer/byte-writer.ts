import type { Dialect } from '../releases/dialect.js';
import type { Snippet } from './snippet.js';

const FIRST_CHUNK = 256;
const LARGEST_CHUNK = 1 << 20;
/** A run of the input that is shorter than this is put in the buffer. A longer one goes out as it is. */
const LONG_RUN = 1 << 14;
const SPACE = 32;
const QUOTE = 34;
const COMMA = 44;
const ZERO = 48;
const BACKSLASH = 92;
const HEX_DIGITS = '0123456789ABCDEF';

/** `-`, `.`, digits, letters and `_`. */
const IN_PLAIN_NAME = new Uint8Array(256)
  .fill(1, 45, 47)
  .fill(1, 48, 58)
  .fill(1, 65, 91)
  .fill(1, 95, 96)
  .fill(1, 97, 123);

/** Takes finished bytes. Unless they are part of the input, they are good only until it returns. */
export type Drain = (bytes: Uint8Array, isOfInput: boolean) => void;

/** Collects output as bytes, in chunks that are never copied. Concatenating strings cost 12% of a whole run. */
export class ByteWriter {
  private buffer: Uint8Array;
  private view: DataView;
  private position = 0;
  /** Where the part of `buffer` that is not in `pieces` starts. */
  private start = 0;
  private pieces: Uint8Array[] = [];
  /** How many bytes went into earlier buffers, or into none. */
  private earlier = 0;
  /** `input[runStart..runEnd)` belongs at `runPosition` in the buffer. It waits, since the next copy may continue it. */
  private input: Uint8Array | null = null;
  private runStart = 0;
  private runEnd = 0;
  private runPosition = 0;

  /** With a `drain`, it keeps nothing: each full buffer is handed over, and then written again. */
  constructor(
    expectedSize = FIRST_CHUNK,
    private readonly drain?: Drain,
  ) {
    this.buffer = new Uint8Array(Math.min(expectedSize, LARGEST_CHUNK));
    this.view = new DataView(this.buffer.buffer);
  }

  /** How many bytes have been written in all. */
  get length(): number {
    return this.earlier + this.position;
  }

  byte(byte: number): void {
    if (this.position === this.buffer.length) this.grow(1);
    this.buffer[this.position++] = byte;
  }

  /** Writes a byte string. */
  write(text: string): void {
    const length = text.length;
    if (this.position + length > this.buffer.length) this.grow(length);
    const buffer = this.buffer;
    const position = this.position;
    for (let i = 0; i < length; i++) buffer[position + i] = text.charCodeAt(i);
    this.position = position + length;
  }

  /** Writes `input[start..end)`. The input must never change, since the output may be a view of it. */
  copy(input: Uint8Array, start: number, end: number): void {
    if (!this.leadsTo(input, start)) {
      this.endRun();
      this.input = input;
      this.runStart = this.runEnd = start;
      this.runPosition = this.position;
    }
    this.position = this.runPosition;
    this.earlier += end - this.runEnd;
    this.runEnd = end;
  }

  /** Whether what has been written since the run is just what the input has from there up to `start`. */
  private leadsTo(input: Uint8Array, start: number): boolean {
    const { buffer, runEnd, runPosition } = this;
    const gap = start - runEnd;
    if (input !== this.input || gap !== this.position - runPosition) return false;
    for (let i = 0; i < gap; i++) if (buffer[runPosition + i] !== input[runEnd + i]) return false;
    return true;
  }

  private endRun(): void {
    if (this.input === null) return;
    const { buffer, runPosition, position } = this;
    const run = this.input.subarray(this.runStart, this.runEnd);
    this.input = null;
    if (run.length < LONG_RUN && position + run.length <= buffer.length) {
      buffer.copyWithin(runPosition + run.length, runPosition, position).set(run, runPosition);
      this.position += run.length;
      this.earlier -= run.length;
    } else {
      this.handOverUpTo(runPosition);
      this.handOver(run, true);
    }
  }

  put(snippet: Snippet): void {
    if (this.position + snippet.length + 8 > this.buffer.length) this.grow(snippet.length + 8);
    this.view.setFloat64(this.position, snippet.head, true);
    if (snippet.tail !== null) this.putTail(snippet.tail);
    this.position += snippet.length;
  }

  private putTail(tail: readonly number[]): void {
    for (let i = 0; i < tail.length; i++) this.view.setFloat64(this.position + 8 * i + 8, tail[i], true);
  }

  /** Writes `, `, which is the commonest thing to write. */
  comma(): void {
    if (this.position + 2 > this.buffer.length) this.grow(2);
    this.buffer[this.position] = COMMA;
    this.buffer[this.position + 1] = SPACE;
    this.position += 2;
  }

  /** Writes a name without its sigil, in quotes if it needs them. */
  name(name: string, dialect: Dialect): void {
    const length = name.length;
    if (this.position + length > this.buffer.length) this.grow(length);
    const buffer = this.buffer;
    const position = this.position;
    let plain = name.charCodeAt(0) >= ZERO && name.charCodeAt(0) <= ZERO + 9 ? 0 : 1;
    for (let i = 0; i < length; i++) plain &= IN_PLAIN_NAME[(buffer[position + i] = name.charCodeAt(i))];
    if (plain === 1) this.position = position + length;
    else this.quoted(name, dialect);
  }

  /** Writes a byte string in quotes, with its escapes. */
  quoted(bytes: string, dialect: Dialect): void {
    const length = bytes.length;
    if (this.position + 3 * length + 2 > this.buffer.length) this.grow(3 * length + 2);
    const buffer = this.buffer;
    let position = this.position;
    buffer[position++] = QUOTE;
    for (let i = 0; i < length; i++) {
      const byte = bytes.charCodeAt(i);
      if (byte >= SPACE && byte < 127 && byte !== QUOTE && byte !== BACKSLASH) {
        buffer[position++] = byte;
        continue;
      }
      buffer[position++] = BACKSLASH;
      if (byte === BACKSLASH && dialect.doubledBackslash) {
        buffer[position++] = BACKSLASH;
      } else {
        buffer[position++] = HEX_DIGITS.charCodeAt((byte >> 4) & 15);
        buffer[position++] = HEX_DIGITS.charCodeAt(byte & 15);
      }
    }
    buffer[position++] = QUOTE;
    this.position = position;
  }

  /** Writes a sigil such as `%` or `!`, and a number below 2^31. */
  numbered(sigil: number, value: number): void {
    if (this.position + 11 > this.buffer.length) this.grow(11);
    const buffer = this.buffer;
    let end = this.position + 1;
    buffer[end - 1] = sigil;
    for (let rest = value; rest >= 10; rest = (rest / 10) | 0) end++;
    this.position = end + 1;
    let rest = value;
    do {
      const tens = (rest / 10) | 0;
      buffer[end--] = ZERO + rest - tens * 10;
      rest = tens;
    } while (rest > 0);
  }

  /** Takes back the space that a snippet has just ended in. */
  dropSpace(): void {
    this.position--;
  }

  /** Hands over what has been written since the last call. */
  take(): Uint8Array[] {
    this.cut();
    const pieces = this.pieces;
    this.pieces = [];
    return pieces;
  }

  /** Hands over what has been written since the last call, as text. */
  text(): string {
    this.endRun();
    if (this.pieces.length > 0) return decodeChunks(this.take());
    const text = decoder.decode(this.buffer.subarray(this.start, this.position));
    this.position = this.start;
    return text;
  }

  private cut(): void {
    this.endRun();
    this.handOverUpTo(this.position);
  }

  private handOverUpTo(end: number): void {
    if (end > this.start) this.handOver(this.buffer.subarray(this.start, end), false);
    this.start = end;
  }

  private handOver(bytes: Uint8Array, isOfInput: boolean): void {
    if (this.drain === undefined) this.pieces.push(bytes);
    else this.drain(bytes, isOfInput);
  }

  private grow(needed: number): void {
    this.cut();
    this.earlier += this.position;
    this.position = this.start = 0;
    if (this.drain !== undefined && needed <= this.buffer.length) return;
    this.buffer = new Uint8Array(Math.max(needed, Math.min(this.buffer.length * 4, LARGEST_CHUNK)));
    this.view = new DataView(this.buffer.buffer);
  }
}

const decoder = new TextDecoder();

/** The writer never splits one `write` between chunks, so each chunk decodes alone. */
export function decodeChunks(chunks: readonly Uint8Array[]): string {
  return chunks.map((chunk) => decoder.decode(chunk)).join('');
}
