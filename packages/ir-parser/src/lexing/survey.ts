/**
 * One quick pass over the whole input before parsing. It pairs the outermost braces, so that bodies can be
 * skipped, and notices the features that must be settled before any body is read.
 */
import { IN_NAME, isDigit } from './characters.js';
import { blockCommentEnd } from './lexer.js';

/** What the survey found. */
export class Findings {
  /** In turn, where each outermost `{` is, other than those of metadata, and where its `}` is. */
  readonly braces: number[] = [];
  hasPtr = false;
  hasStar = false;
  hasPoison = false;
  hasFreeze = false;
  hasSplat = false;
  hasBlockAddress = false;
  hasDebugRecord = false;
  hasNumberedLabel = false;
  /** Set by the top level, if such labels are the only sign of a release in which they are numbers. */
  hasAmbiguousLabels = false;
  /** How the first escaped backslash is written, if there is one. */
  doubledBackslash: boolean | undefined = undefined;

  /** Where the outermost `{` at `opening` is closed, if it is. */
  closingOf(opening: number): number | undefined {
    let low = 0;
    for (let high = this.braces.length >> 1; high - low > 1;) {
      const middle = (low + high) >>> 1;
      if (this.braces[2 * middle] <= opening) low = middle;
      else high = middle;
    }
    return this.braces[2 * low] === opening ? this.braces[2 * low + 1] : undefined;
  }
}

const code = (character: string): number => character.charCodeAt(0);
const [QUOTE, SEMICOLON, OPEN, CLOSE, BANG, BACKSLASH, NEWLINE, RETURN] = [...'";{}!\\\n\r'].map(code);

export function survey(bytes: Uint8Array): Findings {
  const findings = new Findings();
  // The bytes to stop at. A feature's byte is dropped once the feature has been seen.
  const stops = new Uint8Array(256);
  for (const character of '";{}/pz(:#*') stops[code(character)] = 1;
  let depth = 0;
  let opening = 0;
  for (let at = nextStop(bytes, stops, 0); at < bytes.length; at = nextStop(bytes, stops, at + 1)) {
    const byte = bytes[at];
    if (byte === QUOTE) {
      at = skipString(bytes, at, findings);
    } else if (byte === SEMICOLON) {
      at = skipComment(bytes, at);
    } else if (byte === OPEN) {
      if (depth++ === 0) opening = at;
    } else if (byte === CLOSE) {
      if (depth > 0 && --depth === 0 && bytes[opening - 1] !== BANG) findings.braces.push(opening, at);
    } else if (byte === 47) {
      if (bytes[at + 1] === 42) at = blockCommentEnd(bytes, at);
    } else if (noteFeature(bytes, at, findings)) {
      stops[byte] = 0;
    }
  }
  return findings;
}

function nextStop(bytes: Uint8Array, stops: Uint8Array, from: number): number {
  let at = from;
  for (const last = bytes.length - 4; at < last; at += 4) {
    if ((stops[bytes[at]] | stops[bytes[at + 1]] | stops[bytes[at + 2]] | stops[bytes[at + 3]]) !== 0) break;
  }
  while (at < bytes.length && stops[bytes[at]] === 0) at++;
  return at;
}

function skipComment(bytes: Uint8Array, from: number): number {
  let at = from;
  while (bytes[at] !== NEWLINE && bytes[at] !== RETURN) at++;
  return at;
}

function skipString(bytes: Uint8Array, from: number, findings: Findings): number {
  let at = from + 1;
  for (; at < bytes.length && bytes[at] !== QUOTE; at++) {
    if (bytes[at] !== BACKSLASH || findings.doubledBackslash !== undefined) continue;
    if (bytes[at + 1] === BACKSLASH) findings.doubledBackslash = true;
    else if (hasText(bytes, at + 1, '5C')) findings.doubledBackslash = false;
  }
  return at;
}

/** Returns whether this byte can tell nothing more. */
function noteFeature(bytes: Uint8Array, at: number, findings: Findings): boolean {
  switch (bytes[at]) {
    case 112 /* p */:
      findings.hasPoison ||= isKeyword(bytes, at, 'poison');
      return (findings.hasPtr = isKeyword(bytes, at, 'ptr'));
    case 42 /* * */:
      return (findings.hasStar = true);
    case 122 /* z */:
      // A release that has `freeze` is one whose passes reckon with poison.
      findings.hasFreeze ||= isKeyword(bytes, at - 4, 'freeze');
      return findings.hasFreeze || findings.hasPtr;
    case 40 /* ( */: {
      let end = at;
      while (end > 0 && bytes[end - 1] <= 32) end--;
      findings.hasSplat ||= isKeyword(bytes, end - 5, 'splat');
      findings.hasBlockAddress ||= isKeyword(bytes, end - 12, 'blockaddress');
      return false;
    }
    case 58 /* : */: {
      let start = at;
      while (start > 0 && isDigit(bytes[start - 1])) start--;
      return (findings.hasNumberedLabel = start < at && start > 0 && IN_NAME[bytes[start - 1]] === 0);
    }
    default:
      return (findings.hasDebugRecord = hasText(bytes, at, '#dbg_'));
  }
}

function hasText(bytes: Uint8Array, at: number, text: string): boolean {
  if (at < 0 || at + text.length >= bytes.length) return false;
  for (let i = 0; i < text.length; i++) if (bytes[at + i] !== text.charCodeAt(i)) return false;
  return true;
}

/** Whether `keyword` stands here alone, and not as a name, a label or a part of one. */
function isKeyword(bytes: Uint8Array, at: number, keyword: string): boolean {
  if (!hasText(bytes, at, keyword)) return false;
  const before = at === 0 ? NEWLINE : bytes[at - 1];
  const after = bytes[at + keyword.length];
  return (
    IN_NAME[before] === 0 && !'%@!\\'.includes(String.fromCharCode(before)) && IN_NAME[after] === 0 && after !== 58
  );
}
