/** Spells out bitcode record by record, without abbreviations, for the inputs that no installed LLVM writes. */
import { printModule } from '@gpuir/ir-core';
import { readBitcode } from '../src/index.js';

/** A string stands for its bytes. */
export type Field = number | bigint | string;
/** A record, which is a code and its fields, or a block. */
export type Entry = readonly Field[] | { readonly id: number; readonly entries: readonly Entry[] };

export const block = (id: number, ...entries: Entry[]): Entry => ({ id, entries });

export function bitcode(...blocks: Entry[]): Uint8Array {
  const bits: number[] = [];
  const fixed = (value: number | bigint, width: number) => {
    for (let i = 0n; i < width; i++) bits.push(Number((BigInt(value) >> i) & 1n));
  };
  const vbr = (value: number | bigint, width: number) => {
    const more = 1n << BigInt(width - 1);
    let rest = BigInt(value);
    for (; rest >= more; rest /= more) fixed((rest % more) + more, width);
    fixed(rest, width);
  };
  const align = () => fixed(0, -bits.length & 31);
  const write = (entry: Entry) => {
    if ('id' in entry) {
      fixed(1, 2);
      vbr(entry.id, 8);
      vbr(2, 4);
      align();
      fixed(0, 32);
      const start = bits.length;
      entry.entries.forEach(write);
      fixed(0, 2);
      align();
      for (let i = 0; i < 32; i++) bits[start - 32 + i] = (((bits.length - start) / 32) >>> i) & 1;
    } else {
      const [code, ...fields] = entry.flatMap((field) => (typeof field === 'string' ? [...Buffer.from(field)] : field));
      fixed(3, 2);
      for (const field of [code, fields.length, ...fields]) vbr(field, 6);
    }
  };
  fixed(0xdec04342, 32);
  blocks.forEach(write);
  const bytes = new Uint8Array(bits.length / 8);
  bits.forEach((bit, i) => (bytes[i >> 3] |= bit << (i & 7)));
  return bytes;
}

/** A module of version 1, which has its names in blocks rather than in a string table. */
export function moduleOf(producer: string | undefined, ...entries: Entry[]): Uint8Array {
  return bitcode(...(producer ? [block(13, [1, producer], [2, 0])] : []), block(8, [1, 1], ...entries));
}

/** `define i32 @f(i32)`, from these records. Type 0 is `i32`, value 0 is `@f`, and value 1 is its argument. */
export function functionOf(producer: string | undefined, ...body: Entry[]): Uint8Array {
  const types = block(17, [7, 32], [21, 0, 0, 0]);
  return moduleOf(producer, types, [8, 1, 0, 0, 0, 0, 0, 0, 0], block(14, [1, 0, 'f']), block(12, ...body));
}

/** The lines of IR, without comments and blank lines. */
export function codeLines(text: string): string[] {
  const lines = text.replace(/("[^"]*")|;.*/g, '$1').split('\n');
  return lines.map((line) => line.trimEnd()).filter((line) => line !== '');
}

export function disassemble(bytes: Uint8Array, opaquePointers = false): string[] {
  return codeLines(printModule(readBitcode(bytes, { name: 'input', opaquePointers })));
}
