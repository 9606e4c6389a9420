/** Writes LLVM's bitstream: nested blocks of records, and their abbreviations. It knows nothing of IR. */
import { Abbreviation, CHAR6_CODES, type Operand } from './abbreviation.js';
import { BitBuffer } from './bit-buffer.js';
import { Fields } from './fields.js';
import { BITCODE_MAGIC, BLOCK_INFO, Encoding, Entry, SET_BLOCK_ID } from './format.js';

interface Scope {
  /** How many bits say which abbreviation each entry uses. */
  readonly width: number;
  /** In words. The block's length goes in the word before. */
  readonly start: number;
  nextAbbreviation: number;
  readonly outer: Scope | null;
}

const NONE: readonly Abbreviation[] = [];

export class BitstreamWriter extends BitBuffer {
  /** Filled by the caller, and emptied by `record`. */
  readonly fields = new Fields();
  private scope: Scope = { width: 2, start: 0, nextAbbreviation: 0, outer: null };
  /** By kind of block: how many abbreviations the block-info block has given it. */
  private readonly sharedCounts: number[] = [];
  private described = -1;

  constructor() {
    super();
    this.fixed(BITCODE_MAGIC, 32);
  }

  enter(id: number, width: number): void {
    this.fixed(Entry.Block, this.scope.width);
    this.vbr(id, 8);
    this.vbr(width, 4);
    this.alignToWord();
    this.fixed(0, 32);
    const nextAbbreviation = Entry.FirstAbbreviated + (this.sharedCounts[id] ?? 0);
    this.scope = { width, start: this.word, nextAbbreviation, outer: this.scope };
  }

  enterBlockInfo(): void {
    this.enter(BLOCK_INFO, 2);
  }

  leave(): void {
    const { width, start, outer } = this.scope;
    this.fixed(Entry.End, width);
    this.alignToWord();
    this.words[start - 1] = this.word - start;
    this.scope = outer!;
  }

  /** Defines an abbreviation for the rest of this block. */
  abbreviate(...operands: Operand[]): Abbreviation {
    this.define(operands);
    return new Abbreviation(this.scope.nextAbbreviation++, operands);
  }

  /** Within the block-info block: defines an abbreviation for every block of one kind. */
  share(blockId: number, ...operands: Operand[]): Abbreviation {
    if (blockId !== this.described) {
      this.fields.add((this.described = blockId));
      this.record(SET_BLOCK_ID);
    }
    this.define(operands);
    const index = this.sharedCounts[blockId] ?? 0;
    this.sharedCounts[blockId] = index + 1;
    return new Abbreviation(Entry.FirstAbbreviated + index, operands);
  }

  /** Writes `fields` with the first of `abbreviations` that can store them, or else with none. */
  record(code: number, abbreviations: readonly Abbreviation[] = NONE): void {
    const { fields } = this;
    for (let i = 0; i < abbreviations.length; i++) {
      if (abbreviations[i].fits(fields)) return this.abbreviatedRecord(code, abbreviations[i]);
    }
    const { low, high, length } = fields;
    this.fixed(Entry.Record, this.scope.width);
    this.vbr(code, 6);
    this.vbr(length, 6);
    for (let i = 0; i < length; i++) this.vbr(low[i], 6, high[i]);
    fields.length = 0;
  }

  stringRecord(code: number, text: string, abbreviations?: readonly Abbreviation[]): void {
    this.fields.addString(text);
    this.record(code, abbreviations);
  }

  /** Writes `fields` and then the byte strings, as one blob, with an abbreviation that ends in one. */
  blobRecord(abbreviation: Abbreviation, pieces: readonly string[]): void {
    this.abbreviatedRecord(abbreviation.code.value, abbreviation);
    const size = pieces.reduce((sum, piece) => sum + piece.length, 0);
    this.vbr(size, 6);
    this.alignToWord();
    for (const piece of pieces) for (let i = 0; i < piece.length; i++) this.fixed(piece.charCodeAt(i) & 255, 8);
    this.alignToWord();
  }

  private abbreviatedRecord(code: number, abbreviation: Abbreviation): void {
    const { low, high, length } = this.fields;
    const { scalars, element } = abbreviation;
    this.fixed(abbreviation.id, this.scope.width);
    this.scalar(abbreviation.code, code, 0);
    for (let i = 0; i < scalars.length; i++) this.scalar(scalars[i], low[i], high[i]);
    if (element !== undefined) {
      this.vbr(length - scalars.length, 6);
      for (let i = scalars.length; i < length; i++) this.scalar(element, low[i], high[i]);
    }
    this.fields.length = 0;
  }

  private scalar({ encoding, value: width }: Operand, low: number, high: number): void {
    if (encoding === Encoding.Vbr) this.vbr(low, width, high);
    else if (encoding === Encoding.Fixed) this.fixed(low, width);
    else if (encoding === Encoding.Char6) this.fixed(CHAR6_CODES[low], width);
  }

  private define(operands: readonly Operand[]): void {
    this.fixed(Entry.Abbreviation, this.scope.width);
    this.vbr(operands.length, 5);
    for (const { encoding, value } of operands) {
      this.fixed(Number(encoding === Encoding.Literal), 1);
      if (encoding === Encoding.Literal) this.vbr(value, 8);
      else this.fixed(encoding, 3);
      if (encoding === Encoding.Fixed || encoding === Encoding.Vbr) this.vbr(value, 5);
    }
  }
}
