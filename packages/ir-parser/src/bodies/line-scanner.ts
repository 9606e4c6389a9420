/**
 * Splits an instruction's line into its holes and the text between. The holes are the local values and the nodes that it
 * names and, if asked, its constants: the variables that it names, and its integers other than single digits.
 */
import { IN_NAME, isDigit } from '../lexing/characters.js';
import { hashStep } from '../lexing/words.js';
import type { Parser } from '../parser.js';
import type { LocalKey } from './local-scope.js';

const NEWLINE = 10;
const SPACE = 32;
const DOLLAR = 36;
const OPEN_PAREN = 40;
const MINUS = 45;
const ZERO = 48;
const LETTER_N = 110;

/** What comes before each kind of hole. */
export const [INTEGER, NODE, LOCAL, VARIABLE] = [SPACE, 33, 37, 64];

const MOST_HOLES = 64;
const LONGEST_NUMBER = 9;

/** For each two bytes, the first in the low bits: whether the second may end a piece of text. */
function textEnders(): Uint8Array {
  const table = new Uint8Array(1 << 16);
  for (const byte of [NEWLINE, NODE, LOCAL, VARIABLE]) table.fill(1, byte << 8, (byte + 1) << 8);
  for (const character of '-123456789') table[(character.charCodeAt(0) << 8) | INTEGER] = 1;
  return table;
}

export class LineScanner {
  /** Of the text between the holes. */
  hash = 0;
  holeCount = 0;
  hasConstantHole = false;
  /** Where each piece of text starts and ends, in turn. The last byte before a hole tells its kind. */
  readonly bounds = new Int32Array(2 * MOST_HOLES + 2);
  /** What each hole holds, other than an integer. */
  readonly keys = new Array<LocalKey>(MOST_HOLES).fill(0);
  private readonly view: DataView;
  private readonly endsText = textEnders();

  constructor(private readonly p: Parser) {
    this.view = new DataView(p.bytes.buffer, p.bytes.byteOffset, p.bytes.length);
  }

  /** Where the newline is. */
  get end(): number {
    return this.bounds[2 * this.holeCount + 1];
  }

  kindOf(hole: number): number {
    return this.p.bytes[this.bounds[2 * hole + 1] - 1];
  }

  /** Returns false unless the line is indented, and its holes are spelled, as the printer would do it. */
  scan(start: number, takesConstants: boolean): boolean {
    const { bounds, endsText } = this;
    const { bytes } = this.p;
    if (bytes[start - 1] !== SPACE || bytes[start - 2] !== SPACE || bytes[start - 3] !== NEWLINE) return false;
    let hash = 0;
    let at = start;
    this.holeCount = 0;
    this.hasConstantHole = false;
    bounds[0] = start;
    for (;;) {
      let byte = bytes[at];
      for (let last = 0; endsText[(byte << 8) | last] === 0; last = byte, byte = bytes[++at])
        hash = ((hash << 5) - hash + byte) | 0;
      if (byte === NEWLINE) break;
      const isConstant = byte !== LOCAL && byte !== NODE;
      const first = isConstant && byte !== VARIABLE ? at : at + 1;
      const end = isConstant ? (takesConstants ? this.constant(first) : first) : this.name(first, byte);
      if (end < 0) return false;
      if (end === first) {
        hash = ((hash << 5) - hash + byte) | 0;
        at++;
        continue;
      }
      this.hasConstantHole ||= isConstant;
      bounds[2 * this.holeCount + 1] = first;
      bounds[2 * ++this.holeCount] = at = end;
      if (this.holeCount === MOST_HOLES) return false;
    }
    bounds[2 * this.holeCount + 1] = at;
    this.hash = hash;
    return true;
  }

  /** Each of these returns where the hole ends, or its start if there is none, or -1 if it is oddly spelled. */
  private name(start: number, kind: number): number {
    if (isDigit(this.p.bytes[start])) return this.number(start, kind);
    return kind === LOCAL ? this.word(start, kind) : start;
  }

  private constant(start: number): number {
    const { bytes } = this.p;
    if (bytes[start - 1] === VARIABLE) return isDigit(bytes[start]) ? start : this.word(start, VARIABLE);
    let at = start + 1;
    while (isDigit(bytes[at])) at++;
    if (at === start + 1 || IN_NAME[bytes[at]] === 1) return start;
    if (bytes[start] === MINUS && bytes[start + 1] === ZERO) return -1;
    return bytes[start - 2] === LETTER_N && bytes[start - 7] === SPACE && this.followsAlign(start) ? start : at;
  }

  private followsAlign(start: number): boolean {
    for (let i = 0; i < 4; i++) if (this.p.bytes[start - 6 + i] !== 'alig'.charCodeAt(i)) return false;
    return true;
  }

  private number(start: number, kind: number): number {
    const { bytes, numberedTypes } = this.p;
    let value = 0;
    let at = start;
    for (let byte = bytes[at]; isDigit(byte); byte = bytes[++at]) value = (Math.imul(value, 10) + byte - ZERO) | 0;
    if (at - start > LONGEST_NUMBER || (bytes[start] === ZERO && at - start > 1)) return -1;
    if (kind === LOCAL && numberedTypes.size > 0 && numberedTypes.has(value)) return start;
    this.keys[this.holeCount] = value;
    return at;
  }

  private word(start: number, kind: number): number {
    const { bytes, words } = this.p;
    let hash = 0;
    let at = start;
    for (let byte = bytes[at]; IN_NAME[byte] === 1; byte = bytes[++at]) {
      if (byte === DOLLAR) return kind === LOCAL ? -1 : start;
      hash = hashStep(hash, byte);
    }
    // A name in quotes is left in the text, so a local value that has one can be part of no shape.
    if (at === start || (kind === VARIABLE && bytes[at] === OPEN_PAREN)) return start;
    const word = words.at(start, at, hash);
    if (kind === LOCAL ? word.namedType !== null : word.global?.kind !== 'variable') return start;
    this.keys[this.holeCount] = word;
    return at;
  }

  /**
   * The text between the holes: each piece's length, and then its bytes in fours, of which the last may overlap those
   * before. A copy is quicker to compare with than the earlier line, which has long left the processor's cache.
   */
  text(): number[] {
    const { bounds, view } = this;
    const words: number[] = [];
    for (let i = 0; i <= 2 * this.holeCount; i += 2) {
      const [start, end] = [bounds[i], bounds[i + 1]];
      words.push(end - start);
      for (let at = start; at < end - 4; at += 4) words.push(view.getInt32(at, true));
      words.push(this.lastWord(start, end));
    }
    return words;
  }

  hasText(words: readonly number[]): boolean {
    const { bounds, view } = this;
    let next = 0;
    for (let i = 0; i <= 2 * this.holeCount; i += 2) {
      const start = bounds[i];
      const end = bounds[i + 1];
      if (next === words.length || words[next++] !== end - start) return false;
      for (let at = start; at < end - 4; at += 4) if (words[next++] !== view.getInt32(at, true)) return false;
      if (words[next++] !== this.lastWord(start, end)) return false;
    }
    return next === words.length;
  }

  /** A newline and an indent come before any line, so there are always four bytes to read. */
  private lastWord(start: number, end: number): number {
    const size = end - start;
    return size === 0 ? 0 : this.view.getInt32(end - 4, true) >> (size < 4 ? 32 - 8 * size : 0);
  }
}
