/** Appends fixed-width and variable-width numbers to little-endian words, in 32-bit arithmetic. */

/** A copy of `array` with room for at least `length` items. */
export function grown(array: Int32Array, length: number): Int32Array<ArrayBuffer> {
  const larger = new Int32Array(Math.max(length, 2 * array.length));
  larger.set(array);
  return larger;
}

export class BitBuffer {
  protected words = new Int32Array(1024);
  protected word = 0;
  private bit = 0;
  /** The bits of the word that is not full yet. */
  private pending = 0;

  /** `value` is taken as unsigned, and must fit in `width`, which is 0 to 32. */
  fixed(value: number, width: number): void {
    const { bit } = this;
    const pending = this.pending | (value << bit);
    if (bit + width < 32) {
      this.pending = pending;
      this.bit = bit + width;
      return;
    }
    if (this.word === this.words.length) this.words = grown(this.words, 0);
    this.words[this.word++] = pending;
    this.pending = (value >>> 1) >>> (31 - bit);
    this.bit = bit + width - 32;
  }

  /** `low` and `high` are the halves of an unsigned 64-bit number. */
  vbr(low: number, width: number, high = 0): void {
    const step = width - 1;
    const more = 1 << step;
    while (high !== 0 || low >>> step !== 0) {
      this.fixed((low & (more - 1)) | more, width);
      low = (low >>> step) | (high << (32 - step));
      high >>>= step;
    }
    this.fixed(low, width);
  }

  alignToWord(): void {
    if (this.bit > 0) this.fixed(0, 32 - this.bit);
  }

  /** All that was appended, padded to a whole word. */
  bytes(): Uint8Array {
    this.alignToWord();
    return new Uint8Array(this.words.buffer, 0, 4 * this.word);
  }
}
