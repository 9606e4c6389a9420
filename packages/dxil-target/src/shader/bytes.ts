/** Reads and writes the little-endian records that a container's parts are made of. */
import { IrError, type Module } from '@gpuir/ir-core';

/** The error for a shader that cannot be read, edited or written as asked. */
export function shaderError(module: Module, message: string): IrError {
  return new IrError([{ severity: 'error', file: module.name === '' ? undefined : module.name, message }]);
}

/** Reads a part. Whatever lies past its end is an error that names it. */
export class PartReader {
  private readonly view: DataView;

  constructor(
    private readonly data: Uint8Array,
    private readonly module: Module,
    private readonly name: string,
  ) {
    this.view = new DataView(data.buffer, data.byteOffset, data.length);
  }

  bytes(offset: number, size: number): Uint8Array {
    if (offset + size > this.data.length) throw this.error('it refers to bytes past its end');
    return this.data.subarray(offset, offset + size);
  }

  words(offset: number, count: number): number[] {
    this.bytes(offset, 4 * count);
    return Array.from({ length: count }, (_, index) => this.view.getUint32(offset + 4 * index, true));
  }

  /** `count` records of `length` words. */
  records(offset: number, count: number, length: number): number[][] {
    this.bytes(offset, 4 * count * Math.max(length, 1));
    return Array.from({ length: count }, (_, index) => this.words(offset + 4 * length * index, length));
  }

  /** The byte string that ends at the next zero. */
  string(offset: number): string {
    const end = this.data.indexOf(0, offset);
    if (end < 0) throw this.error('a name has no end');
    return byteStringOf(this.data.subarray(offset, end));
  }

  error(reason: string): IrError {
    return shaderError(this.module, `${this.name} is damaged: ${reason}`);
  }
}

/** One character for each byte. */
export function byteStringOf(bytes: Iterable<number>): string {
  return Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
}

/** Collects a part. Each method appends, and returns the writer. */
export class PartWriter {
  private buffer = new Uint8Array(256);
  length = 0;

  bytes(bytes: ArrayLike<number>): this {
    const end = this.length + bytes.length;
    if (end > this.buffer.length) {
      const old = this.buffer;
      this.buffer = new Uint8Array(2 * end);
      this.buffer.set(old);
    }
    this.buffer.set(bytes, this.length);
    this.length = end;
    return this;
  }

  halves(values: readonly number[]): this {
    for (const value of values) this.bytes([value, value >>> 8]);
    return this;
  }

  words(values: readonly number[]): this {
    for (const value of values) this.bytes([value, value >>> 8, value >>> 16, value >>> 24]);
    return this;
  }

  /** A byte string, with no zero after it. */
  text(text: string): this {
    return this.bytes(Array.from(text, (character) => character.charCodeAt(0)));
  }

  /** Zeros up to the next multiple of `size`. */
  align(size = 4): this {
    return this.bytes(new Uint8Array((size - (this.length % size)) % size));
  }

  finish(): Uint8Array {
    return this.buffer.slice(0, this.length);
  }
}

/** Up to four bytes as one word, the first in the lowest place. */
export function packBytes(...bytes: (number | boolean)[]): number {
  return bytes.reduce<number>((packed, byte, index) => packed | ((Number(byte) & 0xff) << (8 * index)), 0) >>> 0;
}

/** Two 16-bit numbers as one word. */
export function packHalves(low: number, high: number): number {
  return ((low & 0xffff) | (high << 16)) >>> 0;
}
