/** The fields of the record that is being written. Like `BitRecord`, it keeps the halves of each apart. */
import { grown } from './bit-buffer.js';

export class Fields {
  low = new Int32Array(256);
  high = new Int32Array(256);
  length = 0;

  /** Both halves are taken modulo 2^32, so a negative number does not fill the upper one. */
  add(low: number, high = 0): this {
    const index = this.length++;
    if (index === this.low.length) {
      this.low = grown(this.low, 0);
      this.high = grown(this.high, 0);
    }
    this.low[index] = low;
    this.high[index] = high;
    return this;
  }

  addAll(fields: Iterable<number | boolean>): this {
    for (const field of fields) this.add(Number(field));
    return this;
  }

  /** Modulo 2^64. */
  addBig(value: bigint): this {
    const number = Number(value);
    if (number >>> 0 === number) return this.add(number);
    return this.add(Number(BigInt.asIntN(32, value)), Number(BigInt.asIntN(32, value >> 32n)));
  }

  /** A 64-bit word with its sign in the lowest bit. Minus zero stands for the lowest number. */
  addSigned(word: bigint): this {
    const number = Number(word);
    if (Math.abs(number) < 2 ** 30) return this.add(number < 0 ? (-number << 1) | 1 : number << 1);
    const value = BigInt.asIntN(64, word);
    return this.addBig(value < 0n ? (-value << 1n) | 1n : value << 1n);
  }

  /** A field for each byte of a byte string. */
  addString(text: string): this {
    for (let i = 0; i < text.length; i++) this.add(text.charCodeAt(i));
    return this;
  }
}

/** The 64-bit words of an integer of that width, the lowest first, without the zeros above the first. */
export function wordsOf(value: bigint, bits: number): bigint[] {
  const digits = BigInt.asUintN(bits, value).toString(16);
  const words: bigint[] = [];
  for (let end = digits.length; end > 0; end -= 16) words.push(BigInt(`0x${digits.slice(Math.max(0, end - 16), end)}`));
  return words;
}
