/** LLVM's bitstream: nested blocks of records, and the abbreviations that compress them. It knows nothing of IR. */
import { BitCursor } from './bit-cursor.js';
import type { BitcodeInput } from './bitcode-input.js';
import { BLOCK_INFO, CHAR6, Encoding, Entry, SET_BLOCK_ID } from './format.js';
import { BitRecord } from './record.js';

/** What `next` returns in place of a record's code. */
export const END_BLOCK = -1;
export const SUB_BLOCK = -2;

/** Where a block is, in words. It can be entered at any time, from anywhere. */
export interface Block {
  readonly id: number;
  /** How many bits say which abbreviation each entry uses. */
  readonly width: number;
  readonly start: number;
  readonly end: number;
}

/** Literals take no bits, so without a bound a short file could stand for any amount of work. */
const LONGEST_ABBREVIATION = 128;

/** Pairs of an encoding and its width or value. The first pair gives the record's code. */
type Abbreviation = readonly number[];

interface Scope {
  readonly block: Block;
  /** Those that the block-info block gives to every block of this kind. */
  readonly shared: readonly Abbreviation[];
  readonly own: Abbreviation[];
  readonly outer: Scope | null;
  /** Where to go on from afterwards. */
  readonly word: number;
  readonly bit: number;
}

const NONE: readonly Abbreviation[] = [];

/** Stands for an abbreviation that no record can have. LLVM lets one pass while it is unused, and Zig defines one. */
const MALFORMED: Abbreviation = [];

/** A blob may only be last, and an array only before the last, which is for its elements. Neither gives the code. */
function isWellFormed(abbreviation: Abbreviation): boolean {
  const last = abbreviation.length - 2;
  for (let i = 0; i <= last; i += 2) {
    const encoding = abbreviation[i];
    if (encoding === Encoding.Blob && (i === 0 || i !== last)) return false;
    if (encoding !== Encoding.Array) continue;
    const next = abbreviation[i + 2];
    if (i === 0 || i !== last - 2 || next === Encoding.Literal || next === Encoding.Blob) return false;
  }
  return true;
}

export class Bitstream extends BitCursor {
  /** The block that `next` has just stepped over. */
  block: Block;
  private scope: Scope;
  private blockInfo = new Map<number, Abbreviation[]>();
  /** Where abbreviations go while the block-info block is being read. */
  private described: Abbreviation[] | null = null;

  /** `bytes` starts with the magic number, `base` bytes into the file. */
  constructor(
    bytes: Uint8Array,
    private readonly base: number,
    input: BitcodeInput,
  ) {
    super(bytes, new BitRecord(input));
    this.block = { id: -1, width: 2, start: 1, end: bytes.length >> 2 };
    this.scope = { block: this.block, shared: NONE, own: [], outer: null, word: 0, bit: 0 };
    this.word = 1;
  }

  /** At the top level: the next word if a block could start there. Anything else is padding. */
  peekWord(): number | undefined {
    this.record.offset = this.base + 4 * this.word;
    return this.word + 2 < this.scope.block.end ? this.words[this.word] : undefined;
  }

  /** How many bits of the current block are left: no count in it can be higher. */
  get remainingBits(): number {
    return (this.scope.block.end - this.word) * 32 - this.bit;
  }

  enter(block: Block): void {
    const { word, bit, scope: outer } = this;
    this.scope = { block, shared: this.blockInfo.get(block.id) ?? NONE, own: [], outer, word, bit };
    this.word = block.start;
    this.bit = 0;
  }

  /** Goes back to where `enter` was called. The end of a block does this by itself. */
  leave(): void {
    const { word, bit, outer } = this.scope;
    this.word = word;
    this.bit = bit;
    this.scope = outer!;
  }

  /** Reads a record into `record` and returns its code, or steps over a block, or ends the current one. */
  next(): number {
    const { record, scope } = this;
    for (;;) {
      record.clear();
      record.offset = this.base + 4 * this.word + (this.bit >> 3);
      const entry = this.fixed(scope.block.width);
      let code: number;
      if (entry === Entry.Record) code = this.readPlainRecord();
      else if (entry === Entry.End) return this.endBlock();
      else if (entry === Entry.Block) return this.stepOverBlock();
      else if (entry === Entry.Abbreviation) code = this.defineAbbreviation();
      else code = this.readAbbreviatedRecord(entry - Entry.FirstAbbreviated);
      if (this.word >= scope.block.end) throw record.error('a record runs past the end of its block');
      if (code >= 0) return code;
    }
  }

  /** The same in a block that holds only records: any block within it is passed over, as LLVM does. */
  nextRecord(): number {
    let code = this.next();
    while (code === SUB_BLOCK) code = this.next();
    return code;
  }

  private endBlock(): number {
    this.alignToWord();
    if (this.word !== this.scope.block.end) throw this.record.error('a block does not end where its length says');
    this.leave();
    return END_BLOCK;
  }

  private stepOverBlock(): number {
    const id = this.vbr(8);
    const width = this.vbr(4);
    this.alignToWord();
    const length = this.fixed(32) >>> 0;
    const start = this.word;
    if (start + length > this.scope.block.end) {
      const container = this.scope.outer === null ? 'the bitcode, which is truncated' : 'the block that holds it';
      throw this.record.error(`a block of ${4 * length} bytes runs past the end of ${container}`);
    }
    if (width < 2 || width > 30) throw this.record.error(`a block cannot have codes of ${width} bits`);
    const block = { id, width, start, end: (start + length) | 0 };
    this.word = block.end;
    if (id === BLOCK_INFO) this.readBlockInfo(block);
    this.block = block;
    return SUB_BLOCK;
  }

  private readBlockInfo(block: Block): void {
    if (this.scope.block.id === BLOCK_INFO) throw this.record.error('one block-info block is inside another');
    const blockInfo = new Map<number, Abbreviation[]>();
    this.described = null;
    this.enter(block);
    for (let code; (code = this.nextRecord()) !== END_BLOCK;) {
      if (code !== SET_BLOCK_ID) continue;
      const id = this.record.next();
      blockInfo.set(id, (this.described = blockInfo.get(id) ?? []));
    }
    this.blockInfo = blockInfo;
  }

  private defineAbbreviation(): number {
    const count = this.vbr(5);
    if (count < 1 || count > LONGEST_ABBREVIATION) throw this.record.error(`an abbreviation has ${count} operands`);
    const abbreviation: number[] = [];
    for (let i = 0; i < count; i++) this.readOperand(abbreviation);
    const list = this.scope.block.id === BLOCK_INFO ? this.described : this.scope.own;
    if (list === null) throw this.record.error('an abbreviation belongs to no block');
    list.push(isWellFormed(abbreviation) ? abbreviation : MALFORMED);
    return -1;
  }

  private readOperand(abbreviation: number[]): void {
    if (this.fixed(1) === 1) return void abbreviation.push(Encoding.Literal, this.vbr(8));
    const encoding = this.fixed(3);
    if (encoding < Encoding.Fixed || encoding > Encoding.Blob) throw this.record.unknown(`encoding ${encoding}`);
    if (encoding !== Encoding.Fixed && encoding !== Encoding.Vbr) return void abbreviation.push(encoding, 0);
    const width = this.vbr(5);
    if (width > 32 || (width === 1 && encoding === Encoding.Vbr)) {
      throw this.record.error(`an abbreviation has a field of ${width} bits`);
    }
    abbreviation.push(width === 0 ? Encoding.Literal : encoding, width);
  }

  private readPlainRecord(): number {
    const code = this.vbr(6);
    this.readArray(Encoding.Vbr, 6);
    return code;
  }

  private readAbbreviatedRecord(id: number): number {
    const { shared, own } = this.scope;
    const record = this.record;
    const abbreviation = id < shared.length ? shared[id] : own[id - shared.length];
    if (abbreviation === undefined) throw record.error(`abbreviation ${id + Entry.FirstAbbreviated} is not defined`);
    if (abbreviation === MALFORMED) throw record.error('an abbreviation has an array or a blob out of place');
    const code =
      abbreviation[0] === Encoding.Literal ? abbreviation[1] : this.scalar(abbreviation[0], abbreviation[1], -1);
    if (code < 0) throw record.error('a count or a code is too large');
    const low = record.low;
    for (let i = 2; i < abbreviation.length; i += 2) {
      const encoding = abbreviation[i];
      if (encoding === Encoding.Array) this.readArray(abbreviation[(i += 2)], abbreviation[i + 1]);
      else if (encoding === Encoding.Blob) this.readBlob();
      else low[record.length] = this.scalar(encoding, abbreviation[i + 1], record.length++);
    }
    return code;
  }

  private scalar(encoding: number, width: number, index: number): number {
    if (encoding === Encoding.Vbr) return this.vbrField(width, index);
    if (encoding === Encoding.Fixed) return this.fixed(width);
    return encoding === Encoding.Literal ? width : CHAR6.charCodeAt(this.fixed(6));
  }

  private readArray(encoding: number, width: number): void {
    const record = this.record;
    const count = this.vbr(6);
    if (count * (width || 6) > this.remainingBits) throw record.error('a record runs past the end of its block');
    const end = record.length + count;
    record.reserve(end);
    const low = record.low;
    if (encoding === Encoding.Vbr) this.vbrFields(width, record.length, end);
    else for (let i = record.length; i < end; i++) low[i] = this.scalar(encoding, width, i);
    record.length = end;
  }

  private readBlob(): void {
    const size = this.vbr(6);
    this.alignToWord();
    if (8 * size > this.remainingBits) throw this.record.error('a blob runs past the end of its block');
    this.record.blob = new Uint8Array(this.words.buffer, 4 * this.word, size);
    this.word += Math.ceil(size / 4);
  }
}
