/** Reads fixed-width and variable-width numbers from little-endian words, in 32-bit arithmetic. */
import type { BitRecord } from './record.js';

export class BitCursor {
  protected word = 0;
  protected bit = 0;
  /** Reading past the end gives zeros; the caller compares `word` with the end once for each record. */
  protected readonly words: Int32Array;

  /** `bytes` is copied: that aligns it, and bodies may be read after the caller has reused it. */
  constructor(
    bytes: Uint8Array,
    readonly record: BitRecord,
  ) {
    this.words = new Int32Array((bytes.length >> 2) + 2);
    new Uint8Array(this.words.buffer).set(bytes);
  }

  /** `width` is 1 to 32. */
  protected fixed(width: number): number {
    const { word, bit, words } = this;
    const end = bit + width;
    this.word = word + (end >> 5);
    this.bit = end & 31;
    return ((words[word] >>> bit) | ((words[word + 1] << 1) << (31 - bit))) & (-1 >>> (32 - width));
  }

  /** A count or a code, which must be below 2^31. */
  vbr(width: number): number {
    const chunk = this.fixed(width);
    return chunk >>> (width - 1) === 0 ? chunk : this.finishVbr(chunk, width, -1);
  }

  /** The lower half of field `index` of the record. An upper half goes straight into the record. */
  protected vbrField(width: number, index: number): number {
    const chunk = this.fixed(width);
    return chunk >>> (width - 1) === 0 ? chunk : this.finishVbr(chunk, width, index);
  }

  /** Fills those fields. Unabbreviated records are all this, so it keeps its place in locals and inlines `fixed`. */
  protected vbrFields(width: number, start: number, end: number): void {
    const { words } = this;
    const { low } = this.record;
    const mask = -1 >>> (32 - width);
    let { word, bit } = this;
    for (let i = start; i < end; i++) {
      const chunk = ((words[word] >>> bit) | ((words[word + 1] << 1) << (31 - bit))) & mask;
      word += (bit + width) >> 5;
      bit = (bit + width) & 31;
      low[i] = chunk;
      if (chunk >>> (width - 1) === 0) continue;
      this.word = word;
      this.bit = bit;
      low[i] = this.finishVbr(chunk, width, i);
      ({ word, bit } = this);
    }
    this.word = word;
    this.bit = bit;
  }

  protected alignToWord(): void {
    if (this.bit > 0) this.word++;
    this.bit = 0;
  }

  private finishVbr(first: number, width: number, index: number): number {
    const step = width - 1;
    const mask = ~(-1 << step);
    const { words } = this;
    let { word, bit } = this;
    let low = first & mask;
    let high = 0;
    for (let shift = step, chunk = first; chunk >>> step !== 0; shift += step) {
      if (shift >= 64) throw this.record.error('a number has more than 64 bits');
      chunk = ((words[word] >>> bit) | ((words[word + 1] << 1) << (31 - bit))) & ((mask << 1) | 1);
      word += (bit + width) >> 5;
      bit = (bit + width) & 31;
      const bits = chunk & mask;
      if (shift < 32) low |= bits << shift;
      high |= shift < 32 ? bits >>> (32 - shift) : bits << (shift - 32);
    }
    this.word = word;
    this.bit = bit;
    if (index < 0 && (high !== 0 || low < 0)) throw this.record.error('a count or a code is too large');
    if (high !== 0) this.record.setHigh(index, high);
    return low;
  }
}
