/**
 * Skimming checks a piece of text without building anything. It accepts only what is valid and spelled just as the
 * printer would spell it, so that the piece can be built when it is first needed, and copied if it never is. It reports
 * nothing: whatever it does not accept goes to the parser proper.
 *
 * These are the steps that all skimming takes. Each returns where the piece ends, or `REFUSED`.
 */
import { isDigit } from '../lexing/characters.js';

export const REFUSED = -1;

const QUOTE = 34;
const ZERO = 48;
const BACKSLASH = 92;

/** A byte that the printer writes as it is in a string. */
const IS_PLAIN = new Uint8Array(256).fill(1, 32, 127);
IS_PLAIN[QUOTE] = IS_PLAIN[BACKSLASH] = 0;

/** The value of each upper-case hexadecimal digit. For any other byte, enough to put a pair out of range. */
const HEX_VALUES = new Int16Array(256).fill(256);
for (let digit = 0; digit < 16; digit++) HEX_VALUES['0123456789ABCDEF'.charCodeAt(digit)] = digit;

export class Skimmer {
  /** What the last number was, to the nearest double; or how many bytes the last string had. */
  protected value = 0;
  /** Whether the last string had a byte other than zero. */
  protected hasContent = false;

  constructor(protected readonly bytes: Uint8Array) {}

  protected text(start: number, text: string): number {
    const { bytes } = this;
    if (start < 0 || start + text.length > bytes.length) return REFUSED;
    for (let i = 0; i < text.length; i++) if (bytes[start + i] !== text.charCodeAt(i)) return REFUSED;
    return start + text.length;
  }

  protected unsigned(start: number): number {
    const { bytes } = this;
    let value = 0;
    let at = start;
    for (let byte = bytes[at]; isDigit(byte); byte = bytes[++at]) value = value * 10 + byte - ZERO;
    this.value = value;
    return at === start || (bytes[start] === ZERO && at > start + 1) ? REFUSED : at;
  }

  /** `start` is past the opening quote. A backslash is refused, since releases spell it differently. */
  protected string(start: number): number {
    const { bytes } = this;
    let at = start;
    let escapes = 0;
    let zeros = 0;
    for (; ; at += 3, escapes++) {
      while (IS_PLAIN[bytes[at]] === 1) at++;
      if (bytes[at] !== BACKSLASH) break;
      const byte = at + 3 < bytes.length ? 16 * HEX_VALUES[bytes[at + 1]] + HEX_VALUES[bytes[at + 2]] : 256;
      if (byte > 255 || byte === BACKSLASH || IS_PLAIN[byte] === 1) return REFUSED;
      if (byte === 0) zeros++;
    }
    this.value = at - start - 2 * escapes;
    this.hasContent = this.value > zeros;
    return bytes[at] === QUOTE ? at + 1 : REFUSED;
  }
}
