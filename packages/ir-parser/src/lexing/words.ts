/**
 * Interns every keyword and name by a hash of its bytes, so that a word seen before costs no string and no
 * `Map` lookup (those cost 20% of a whole run). What the word means hangs on its entry.
 */
import type { Constant, DebugKeywords, GlobalValue, Type, Value } from '@gpuir/ir-core';
import { type AttributeInfo, byteStringOf, type OpcodeInfo } from '@gpuir/ir-core/internal';

export class Word {
  /** `text` once the word has been met as a keyword: an internalised string, which compares by address. */
  keyword = '';
  opcode: OpcodeInfo | null = null;
  flagBits = 0;
  attribute: AttributeInfo | null = null;
  /** As a keyword such as `i32`. */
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
    public next: Word | null,
  ) {}
}

/** One step of the hash. The lexer takes these steps itself, while it looks for the end of a word. */
export function hashStep(hash: number, byte: number): number {
  return (Math.imul(hash, 131) + byte) | 0;
}

/** ASCII words up to this long differ in their hash or their length, and need no other comparing. */
const PERFECT_LENGTH = 4;

export class WordTable {
  private buckets = new Array<Word | null>(512).fill(null);
  private shift = 32 - 9;
  private count = 0;

  private readonly view: DataView;

  constructor(private readonly bytes: Uint8Array) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** The word in `bytes[start..end)`, which are ASCII. */
  at(start: number, end: number, hash: number): Word {
    const size = end - start;
    for (let word = this.buckets[this.bucketOf(hash)]; word !== null; word = word.next) {
      if (word.hash === hash && word.size === size && (size <= PERFECT_LENGTH || this.isAt(word, start))) return word;
    }
    return this.add(byteStringOf(this.bytes, start, end), hash, size, start);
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
    for (let word = this.buckets[this.bucketOf(hash)]; word !== null; word = word.next) {
      if (word.text === text) return word;
    }
    return this.add(text, hash, /[\x80-\xff]/.test(text) ? -1 : text.length, -1);
  }

  private bucketOf(hash: number): number {
    return Math.imul(hash, 0x9e3779b1 | 0) >>> this.shift;
  }

  private add(text: string, hash: number, size: number, offset: number): Word {
    if (++this.count > this.buckets.length) this.grow();
    const bucket = this.bucketOf(hash);
    return (this.buckets[bucket] = new Word(text, hash, size, offset, this.buckets[bucket]));
  }

  private grow(): void {
    const old = this.buckets;
    this.shift -= 2;
    this.buckets = new Array<Word | null>(old.length * 4).fill(null);
    for (const first of old) {
      for (let word = first, next; word !== null; word = next) {
        const bucket = this.bucketOf(word.hash);
        next = word.next;
        word.next = this.buckets[bucket];
        this.buckets[bucket] = word;
      }
    }
  }
}
