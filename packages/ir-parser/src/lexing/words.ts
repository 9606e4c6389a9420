/**
 * Interns every keyword and name by a hash of its bytes, so that a word seen before costs no string and no
 * `Map` lookup (those cost 20% of a whole run). What the word means hangs on its entry.
 */
import type { Constant, DebugKeywords, GlobalValue, Type, Value } from '@gpuir/ir-core';
import { type AttributeInfo, byteStringOf, HashTable, type OpcodeInfo } from '@gpuir/ir-core/internal';

export class Word {
  /** `text` once the word has been met as a keyword: an internalised string, which compares by address. */
  keyword = '';
  opcode: OpcodeInfo | null = null;
  flagBits = 0;
  attribute: AttributeInfo | null = null;
  /** As a keyword such as `i32`, or the text of a type in brackets. */
  type: Type | null = null;
  /** As `%name` in a type. */
  namedType: Type | null = null;
  /** As `%name` in the body that is being read. */
  local: Value | null = null;
  /** As `@name`. */
  global: GlobalValue | null = null;
  /** As a number: the constant that it was last time. */
  constant: Constant | null = null;
  /** As the whole value of a debug-info field. */
  alone: DebugKeywords | null = null;

  constructor(
    readonly text: string,
    readonly hash: number,
    /** Its length, or -1 if it has bytes that only quotes or escapes can spell. */
    readonly size: number,
    /** Where the input spells it, or -1. Comparing bytes with bytes is quicker than with a string. */
    public offset: number,
  ) {}
}

/** One step of the hash. The lexer takes these steps itself, while it looks for the end of a word. */
export function hashStep(hash: number, byte: number): number {
  return (Math.imul(hash, 131) + byte) | 0;
}

/** ASCII words up to this long differ in their hash or their length, and need no other comparing. */
const PERFECT_LENGTH = 4;
const RECENT_BITS = 9;
const NO_WORD = new Word('', 0, -1, -1);

export class WordTable {
  private readonly table = new HashTable<Word>(7);
  /** The last word found with each few bits of hash. Most searches end here. */
  private readonly recent = new Array<Word>(1 << RECENT_BITS).fill(NO_WORD);
  private readonly view: DataView;

  constructor(private readonly bytes: Uint8Array) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** The word in `bytes[start..end)`, which are ASCII. */
  at(start: number, end: number, hash: number): Word {
    const size = end - start;
    const place = Math.imul(hash, 0x9e3779b1 | 0) >>> (32 - RECENT_BITS);
    const word = this.recent[place];
    if (word.hash === hash && word.size === size && (size <= PERFECT_LENGTH || this.isAt(word, start))) return word;
    return (this.recent[place] = this.lookUp(start, size, hash));
  }

  private lookUp(start: number, size: number, hash: number): Word {
    const table = this.table;
    for (let slot = table.first(hash); slot >= 0; slot = table.next(slot)) {
      const word = table.itemAt(slot);
      if (word.size === size && (size <= PERFECT_LENGTH || this.isAt(word, start))) return word;
    }
    return table.add(hash, new Word(byteStringOf(this.bytes, start, start + size), hash, size, start));
  }

  private isAt(word: Word, start: number): boolean {
    const { offset, size } = word;
    if (offset < 0) return this.learnOffset(word, start);
    const view = this.view;
    // Four bytes at a time; the last four may overlap those before.
    for (let i = 0; i < size - 4; i += 4)
      if (view.getInt32(offset + i, true) !== view.getInt32(start + i, true)) return false;
    return view.getInt32(offset + size - 4, true) === view.getInt32(start + size - 4, true);
  }

  private learnOffset(word: Word, start: number): boolean {
    if (word.text === byteStringOf(this.bytes, start, start + word.size)) word.offset = start;
    return word.offset >= 0;
  }

  /** The word with this text. */
  named(text: string): Word {
    let hash = 0;
    for (let i = 0; i < text.length; i++) hash = hashStep(hash, text.charCodeAt(i));
    const table = this.table;
    for (let slot = table.first(hash); slot >= 0; slot = table.next(slot)) {
      if (table.itemAt(slot).text === text) return table.itemAt(slot);
    }
    return table.add(hash, new Word(text, hash, /[\x80-\xff]/.test(text) ? -1 : text.length, -1));
  }
}
