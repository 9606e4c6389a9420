/**
 * Interns every keyword and name by a hash of its bytes, so that a word seen before costs no string and no
 * `Map` lookup (those cost 20% of a whole run). What the word means hangs on its entry.
 */
import type { Constant, GlobalValue, Type, Value } from '@gpuir/ir-core';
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

  constructor(
    readonly text: string,
    readonly hash: number,
    public next: Word | null,
  ) {}
}

/** One step of the hash. The lexer takes these steps itself, while it looks for the end of a word. */
export function hashStep(hash: number, byte: number): number {
  return (Math.imul(hash, 1021) + byte) | 0;
}

export class WordTable {
  private buckets = new Array<Word | null>(512).fill(null);
  private count = 0;

  constructor(private readonly bytes: Uint8Array) {}

  /** The word in `bytes[start..end)`. */
  at(start: number, end: number, hash: number): Word {
    const bytes = this.bytes;
    const length = end - start;
    for (let word = this.buckets[this.bucketOf(hash)]; word !== null; word = word.next) {
      const text = word.text;
      if (word.hash !== hash || text.length !== length) continue;
      let i = 0;
      while (i < length && text.charCodeAt(i) === bytes[start + i]) i++;
      if (i === length) return word;
    }
    return this.add(byteStringOf(bytes, start, end), hash);
  }

  /** The word with this text. */
  named(text: string): Word {
    let hash = 0;
    for (let i = 0; i < text.length; i++) hash = hashStep(hash, text.charCodeAt(i));
    for (let word = this.buckets[this.bucketOf(hash)]; word !== null; word = word.next) {
      if (word.text === text) return word;
    }
    return this.add(text, hash);
  }

  private bucketOf(hash: number): number {
    return (hash ^ (hash >>> 15)) & (this.buckets.length - 1);
  }

  private add(text: string, hash: number): Word {
    if (++this.count > this.buckets.length) this.grow();
    const bucket = this.bucketOf(hash);
    return (this.buckets[bucket] = new Word(text, hash, this.buckets[bucket]));
  }

  private grow(): void {
    const old = this.buckets;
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
