/**
 * Records whose references are not numbered yet. Bitcode numbers types, constants and metadata ahead of the bodies,
 * but a pass on a later function may still add to them. So a body is drafted as soon as it is ready, in a few words
 * for each instruction, and can then be let go; its bits are written once everything has a number.
 */
import { grown } from '../bitstream/bit-buffer.js';
import type { Fields } from '../bitstream/fields.js';

/** What a reference names. */
export const Space = {
  Number: 0,
  Type: 1,
  Attributes: 2,
  /** A global or a constant. */
  Value: 3,
  Argument: 4,
  Instruction: 5,
  Metadata: 6,
  LocalMetadata: 7,
} as const;

/** How its number is stored. A distance counts back from the value that the record would define. */
export const Mode = { Absolute: 0, PlusOne: 8, Distance: 16, SignedDistance: 24 } as const;

/** What a record's first word says above its code. */
export const Mark = { HasResult: 1 << 8, Unabbreviated: 1 << 9 } as const;
export const CODE_MASK = 255;

const KEY_SHIFT = 5;
/** Stands before the two halves of a number that is too large for a key. */
const WIDE = Space.Number | Mode.PlusOne;

/** The numbers that references turn into. A table has the numbers by key; the rest are those of key 0. */
export interface Numbers {
  readonly types: Int32Array;
  readonly attributes: readonly number[];
  readonly values: Int32Array;
  readonly metadata: readonly number[];
  readonly firstArgument: number;
  readonly firstInstruction: number;
  readonly firstLocalMetadata: number;
}

export class Draft {
  /** For each record: its code and marks, where it ends, and a word for each field. */
  private words = new Int32Array(1024);
  private size = 2;
  /** Where the next record starts. */
  position = 0;

  /** Modulo 2^32. */
  number(value: number): void {
    if (value >>> (32 - KEY_SHIFT) === 0) this.push(value << KEY_SHIFT);
    else this.wide(value, 0);
  }

  /** Modulo 2^64. */
  big(value: bigint | number): void {
    if (typeof value === 'number' && value >>> 0 === value) return this.number(value);
    const big = BigInt(value);
    this.wide(Number(BigInt.asIntN(32, big)), Number(BigInt.asIntN(32, big >> 32n)));
  }

  reference(space: number, key: number, mode: number = Mode.Absolute): void {
    this.push((key << KEY_SHIFT) | mode | space);
  }

  /** Ends the record, whose fields are those added since the last one. */
  end(codeAndMarks: number): void {
    this.words[this.position] = codeAndMarks;
    this.position = this.words[this.position + 1] = this.size;
    this.push(0);
    this.push(0);
  }

  codeAndMarksAt(position: number): number {
    return this.words[position];
  }

  /** Adds the fields of the record at `position` to `fields`, and returns where the next one starts. */
  resolve(position: number, numbers: Numbers, base: number, fields: Fields): number {
    const { words } = this;
    const end = words[position + 1];
    for (let at = position + 2; at < end; at++) {
      const kind = words[at] & 31;
      const key = words[at] >>> KEY_SHIFT;
      if (kind === Space.Number) fields.add(key);
      else if (kind === WIDE) fields.add(words[++at], words[++at]);
      else fields.add(stored(numberOf(kind & 7, key, numbers), kind & 24, base));
    }
    return end;
  }

  private wide(low: number, high: number): void {
    this.push(WIDE);
    this.push(low);
    this.push(high);
  }

  private push(word: number): void {
    if (this.size === this.words.length) this.words = grown(this.words, 0);
    this.words[this.size++] = word;
  }
}

function numberOf(space: number, key: number, numbers: Numbers): number {
  if (space === Space.Value) return numbers.values[key];
  if (space === Space.Type) return numbers.types[key];
  if (space === Space.Metadata) return numbers.metadata[key];
  if (space === Space.Attributes) return numbers.attributes[key];
  if (space === Space.Argument) return numbers.firstArgument + key;
  return key + (space === Space.Instruction ? numbers.firstInstruction : numbers.firstLocalMetadata);
}

function stored(number: number, mode: number, base: number): number {
  if (mode === Mode.Absolute) return number;
  if (mode === Mode.PlusOne) return number + 1;
  const distance = base - number;
  if (mode === Mode.Distance) return distance;
  return distance < 0 ? (-distance << 1) | 1 : distance << 1;
}
