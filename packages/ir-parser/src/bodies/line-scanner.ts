/** Splits an instruction's line into its holes, which are the local values and nodes that it names, and the text between. */
import { IN_NAME, isDigit } from '../lexing/characters.js';
import { hashStep } from '../lexing/words.js';
import type { Parser } from '../parser.js';
import type { LocalKey } from './local-scope.js';

const NEWLINE = 10;
const SPACE = 32;
const BANG = 33;
const DOLLAR = 36;
const PERCENT = 37;
const ZERO = 48;

const MOST_HOLES = 64;
const LONGEST_NUMBER = 9;

const ENDS_TEXT = new Uint8Array(256);
ENDS_TEXT[NEWLINE] = ENDS_TEXT[BANG] = ENDS_TEXT[PERCENT] = 1;

export class LineScanner {
  /** Of the text between the holes. */
  hash = 0;
  holeCount = 0;
  /** Where each piece of text starts and ends, in turn. The piece before a hole ends in its `%` or `!`. */
  readonly bounds = new Int32Array(2 * MOST_HOLES + 2);
  /** What each hole holds. */
  readonly keys = new Array<LocalKey>(MOST_HOLES).fill(0);
  private readonly view: DataView;

  constructor(private readonly p: Parser) {
    this.view = new DataView(p.bytes.buffer, p.bytes.byteOffset, p.bytes.length);
  }

  /** Where the newline is. */
  get end(): number {
    return this.bounds[2 * this.holeCount + 1];
  }

  /** Returns false unless the line is indented, and its holes are spelled, as the printer would do it. */
  scan(start: number): boolean {
    const { bounds, p } = this;
    const { bytes } = p;
    if (bytes[start - 1] !== SPACE || bytes[start - 2] !== SPACE || bytes[start - 3] !== NEWLINE) return false;
    let hash = 0;
    let at = start;
    this.holeCount = 0;
    bounds[0] = start;
    for (;;) {
      let byte = bytes[at];
      for (; ENDS_TEXT[byte] === 0; byte = bytes[++at]) hash = ((hash << 5) - hash + byte) | 0;
      if (byte === NEWLINE) break;
      at++;
      const end = isDigit(bytes[at]) ? this.number(at, byte) : byte === PERCENT ? this.name(at) : at;
      if (end < 0) return false;
      if (end === at) continue;
      bounds[2 * this.holeCount + 1] = at;
      bounds[2 * ++this.holeCount] = at = end;
      if (this.holeCount === MOST_HOLES) return false;
    }
    bounds[2 * this.holeCount + 1] = at;
    this.hash = hash;
    return true;
  }

  /** Each of these two returns where the hole ends, or its start if it names a type, or -1 if it is oddly spelled. */
  private number(start: number, sigil: number): number {
    const { bytes, numberedTypes } = this.p;
    let value = 0;
    let at = start;
    for (let byte = bytes[at]; isDigit(byte); byte = bytes[++at]) value = (Math.imul(value, 10) + byte - ZERO) | 0;
    if (at - start > LONGEST_NUMBER || (bytes[start] === ZERO && at - start > 1)) return -1;
    if (sigil === PERCENT && numberedTypes.size > 0 && numberedTypes.has(value)) return start;
    this.keys[this.holeCount] = value;
    return at;
  }

  private name(start: number): number {
    const { bytes, words } = this.p;
    let hash = 0;
    let at = start;
    for (let byte = bytes[at]; IN_NAME[byte] === 1; byte = bytes[++at]) {
      if (byte === DOLLAR) return -1;
      hash = hashStep(hash, byte);
    }
    // A name in quotes is left in the text, so only a type's can be part of a shape.
    if (at === start) return start;
    const word = words.at(start, at, hash);
    if (word.namedType !== null) return start;
    this.keys[this.holeCount] = word;
    return at;
  }

  /** Whether the text between the holes is that of an earlier line with these bounds. */
  hasTextOf(other: Int32Array): boolean {
    const { bounds, view } = this;
    const { bytes } = this.p;
    if (other.length !== 2 * this.holeCount + 2) return false;
    for (let i = 0; i < other.length; i += 2) {
      const end = bounds[i + 1];
      const distance = other[i] - bounds[i];
      if (other[i + 1] - end !== distance) return false;
      let at = bounds[i];
      for (; at + 4 <= end; at += 4) if (view.getInt32(at, true) !== view.getInt32(at + distance, true)) return false;
      for (; at < end; at++) if (bytes[at] !== bytes[at + distance]) return false;
    }
    return true;
  }
}
