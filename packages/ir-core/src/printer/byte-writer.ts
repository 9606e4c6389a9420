const FIRST_CHUNK = 64;
const LARGEST_CHUNK = 1 << 20;
const ZERO = 48;

/** Collects output as bytes, in chunks that are never copied. Concatenating strings cost 12% of a whole run. */
export class ByteWriter {
  private buffer = new Uint8Array(FIRST_CHUNK);
  private position = 0;
  /** Where the part of `buffer` that is not in `pieces` starts. */
  private start = 0;
  private pieces: Uint8Array[] = [];
  /** How many bytes went into earlier buffers. */
  private earlier = 0;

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

  /** Hands over what has been written since the last call. */
  take(): Uint8Array[] {
    this.cut();
    const pieces = this.pieces;
    this.pieces = [];
    return pieces;
  }

  /** Hands over what has been written since the last call, as text. */
  text(): string {
    return decodeChunks(this.take());
  }

  private cut(): void {
    if (this.position > this.start) this.pieces.push(this.buffer.subarray(this.start, this.position));
    this.start = this.position;
  }

  private grow(needed: number): void {
    this.cut();
    this.earlier += this.position;
    this.buffer = new Uint8Array(Math.max(needed, Math.min(this.buffer.length * 16, LARGEST_CHUNK)));
    this.position = this.start = 0;
  }
}

const decoder = new TextDecoder();

/** The writer never splits one `write` between chunks, so each chunk decodes alone. */
export function decodeChunks(chunks: readonly Uint8Array[]): string {
  return chunks.map((chunk) => decoder.decode(chunk)).join('');
}
