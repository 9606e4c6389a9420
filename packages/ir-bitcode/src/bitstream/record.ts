/**
 * The fields of one record. Every record of a stream is read into the same one of these. Fields have 64 bits,
 * but nearly all fit in 32, so the halves are kept apart and only the methods that say so look at the upper one.
 */
import type { IrError } from '@gpuir/ir-core';
import { byteStringOf } from '@gpuir/ir-core/internal';
import type { BitcodeInput } from './bitcode-input.js';

export class BitRecord {
  low = new Int32Array(256);
  length = 0;
  /** The field that `next` returns. */
  cursor = 0;
  /** Where the record starts, in bytes from the start of the file. */
  offset = 0;
  blob: Uint8Array | null = null;
  private high = new Int32Array(256);
  /** Every upper half from here on is zero. */
  private highEnd = 0;

  constructor(private readonly input: BitcodeInput) {}

  error(message: string, offset = this.offset): IrError {
    return this.input.error(offset, message);
  }

  /** For what may be damage, or may be a feature of another release. */
  unknown(what: string): IrError {
    return this.error(`unknown ${what}, in bitcode from ${this.input.producer}`);
  }

  clear(): void {
    this.length = this.cursor = 0;
    this.blob = null;
    if (this.highEnd === 0) return;
    this.high.fill(0, 0, this.highEnd);
    this.highEnd = 0;
  }

  reserve(length: number): void {
    if (length <= this.low.length) return;
    const { low, high } = this;
    this.low = new Int32Array(Math.max(length, 2 * low.length));
    this.high = new Int32Array(this.low.length);
    this.low.set(low);
    this.high.set(high);
  }

  setHigh(index: number, bits: number): void {
    this.high[index] = bits;
    this.highEnd = index + 1;
  }

  get remaining(): number {
    return this.length - this.cursor;
  }

  /** The next field's lower half, signed. As an index, a field of 2^31 or more thus finds nothing. */
  next(): number {
    if (this.cursor >= this.length) throw this.error('this record is too short');
    return this.low[this.cursor++];
  }

  /** The same, for a field that older releases did not write. */
  optional(absent = 0): number {
    return this.cursor < this.length ? this.low[this.cursor++] : absent;
  }

  /** The entry of `table` that the next field selects. */
  nextIn<T>(table: readonly (T | undefined)[], what: string): T {
    return this.lookUp(table, this.next(), what);
  }

  lookUp<T>(table: readonly (T | undefined)[], code: number, what: string): T {
    const entry = table[code];
    if (entry === undefined) throw this.unknown(`${what} ${code >>> 0}`);
    return entry;
  }

  /** A later release adds to a record at its end, so a field that is left over may carry meaning. */
  finish(what: string): void {
    if (this.cursor < this.length) throw this.unknown(`field ${this.cursor} of ${what}`);
  }

  /** A field's lower half, or 0 past the end. */
  at(index: number): number {
    return index < this.length ? this.low[index] : 0;
  }

  isWide(index: number): boolean {
    return index < this.highEnd && this.high[index] !== 0;
  }

  highAt(index: number): number {
    return index < this.highEnd ? this.high[index] : 0;
  }

  bigAt(index: number): bigint {
    const low = BigInt(this.at(index) >>> 0);
    return this.isWide(index) ? (BigInt(this.high[index] >>> 0) << 32n) | low : low;
  }

  nextBig(): bigint {
    this.next();
    return this.bigAt(this.cursor - 1);
  }

  /** A field whose lowest bit is its sign. Minus zero stands for the lowest number. */
  nextSigned(): bigint {
    const field = this.nextBig();
    if (field === 1n) return -(2n ** 63n);
    return field & 1n ? -(field >> 1n) : field >> 1n;
  }

  /** An integer of any width, as `count` signed words, the lowest first. The result is unsigned. */
  nextWords(count: number): bigint {
    const digits: string[] = [];
    for (let i = 0; i < count; i++) digits.push(BigInt.asUintN(64, this.nextSigned()).toString(16).padStart(16, '0'));
    return BigInt(`0x0${digits.reverse().join('')}`);
  }

  /** The next `count` fields as a byte string; by default, all that are left. */
  nextString(count = this.remaining): string {
    if (count < 0 || count > this.remaining) throw this.error('a string runs past the end of its record');
    const { low, cursor } = this;
    this.cursor += count;
    // Longer strings built this way would be ropes, which are slow to hash and to print.
    if (count > 12) return byteStringOf(new Uint8Array(low.subarray(cursor, cursor + count)));
    let text = '';
    for (let i = 0; i < count; i++) text += String.fromCharCode(low[cursor + i] & 255);
    return text;
  }
}
