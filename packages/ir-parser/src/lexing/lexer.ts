/** Turns bytes into tokens, one at a time. The current token lives in fields: nothing is allocated for it. */
import { IrError, type TypeTable } from '@gpuir/ir-core';
import { byteStringOf, type SourceFile } from '@gpuir/ir-core/internal';
import { IN_KEYWORD, IN_METADATA_NAME, IN_NAME, isDigit, PUNCTUATION } from './characters.js';
import { unescaped } from './escapes.js';
import { classifyKeyword } from './keywords.js';
import { Token } from './token.js';
import { hashStep, type Word, WordTable } from './words.js';

const NEWLINE = 10;
const RETURN = 13;
const SPACE = 32;
const BANG = 33;
const QUOTE = 34;
const HASH = 35;
const DOLLAR = 36;
const PERCENT = 37;
const PLUS = 43;
const MINUS = 45;
const DOT = 46;
const ZERO = 48;
const COLON = 58;
const SEMICOLON = 59;
const AT = 64;
const BACKSLASH = 92;
const CARET = 94;

/** `number` must stay a small integer. One larger value in it makes V8 box the field, and recompile the whole parser. */
const SHORT_DIGITS = 9;
const LARGEST_ID = 2 ** 31 - 1;
const INTEGER_AND_MORE = /^i\d+(?=[A-Za-z_])/;
const SPECIAL_FLOAT = /^[-+](?:inf|qnan|s?nan\(0x[0-9A-Fa-f]+\))/;
const LONGEST_SPECIAL_FLOAT = 64;
const FLOAT =
  /^(?:[-+]?0x[0-9A-Fa-f]+\.[0-9A-Fa-f]*[pP][-+]?\d+|0x[KLMHR]?[0-9A-Fa-f]+|[-+]?\d+\.\d*(?:[eE][-+]?\d+)?)/;

export class Lexer {
  /** The kind of the current token. */
  token: number = Token.End;
  /** Where it starts. */
  start = 0;
  /** Where it ends. */
  position = 0;
  word: Word;
  /** Its text if it is a keyword, else ''. */
  keyword = '';
  number = 0;
  string = '';
  readonly bytes: Uint8Array;
  readonly words: WordTable;
  private readonly keywords: WordTable;

  constructor(
    readonly source: SourceFile,
    readonly types: TypeTable,
  ) {
    this.bytes = source.bytes;
    this.words = new WordTable(this.bytes);
    this.keywords = new WordTable(this.bytes);
    this.word = this.words.named('');
  }

  /** Throws an error at `offset`. If that is the end of the input, the cause is that the file was cut short. */
  fail(message: string, offset = this.start): never {
    const isCut = offset >= this.bytes.length;
    const text = isCut ? `the file is cut short: ${message}` : message;
    throw new IrError([this.source.diagnose('error', text, Math.min(offset, this.bytes.length - 1))]);
  }

  /** Reads the token at `offset`. */
  seek(offset: number): void {
    this.position = offset;
    this.next();
  }

  next(): void {
    const bytes = this.bytes;
    let at = this.position;
    this.keyword = '';
    for (; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte === SPACE || byte === NEWLINE) continue;
      this.start = at;
      if (PUNCTUATION[byte] === 1) {
        this.token = byte;
        this.position = at + 1;
      } else if (byte >= 97 && byte <= 122) {
        this.readKeyword(at);
      } else if (byte === PERCENT) {
        this.readName(at + 1, Token.LocalName, Token.LocalNumber);
      } else if (byte >= ZERO && byte <= ZERO + 9) {
        this.readNumber(at, at);
      } else {
        const skipped = this.readRare(at, byte);
        if (skipped >= 0) {
          at = skipped;
          continue;
        }
      }
      return;
    }
    this.start = this.position = at;
    this.token = Token.End;
  }

  /** Reads a token and returns -1, or skips white space or a comment and returns where that ends. */
  private readRare(at: number, byte: number): number {
    const bytes = this.bytes;
    if (byte === BANG) this.readMetadata(at + 1);
    else if (byte === AT) this.readName(at + 1, Token.GlobalName, Token.GlobalNumber);
    else if (byte === SEMICOLON) return this.endOfLine(at);
    else if (byte === HASH) this.readHash(at + 1);
    else if (byte === QUOTE) this.readStringOrLabel(at);
    else if ((byte === MINUS || byte === PLUS) && isDigit(bytes[at + 1])) this.readNumber(at, at + 1);
    else if (IN_KEYWORD[byte] === 1) this.readKeyword(at);
    else if (byte === 9 || byte === RETURN || byte === 0) return at;
    else if (byte === 47 && bytes[at + 1] === 42) return this.endOfBlockComment(at);
    else if (!this.readLabel(at)) this.readSymbol(at, byte);
    return -1;
  }

  private endOfLine(from: number): number {
    const bytes = this.bytes;
    let at = from;
    while (bytes[at] !== NEWLINE && bytes[at] !== RETURN) at++;
    return at;
  }

  private endOfBlockComment(from: number): number {
    const end = blockCommentEnd(this.bytes, from);
    return end < this.bytes.length ? end : this.fail('this comment has no end');
  }

  private readSymbol(at: number, byte: number): void {
    if (byte === DOLLAR) return this.readName(at + 1, Token.ComdatName, Token.ComdatName);
    if ((byte === MINUS || byte === PLUS) && this.readSpecialFloat(at)) return;
    if (byte === CARET && isDigit(this.bytes[at + 1])) return this.readId(at + 1, Token.Summary);
    if (byte !== DOT || this.bytes[at + 1] !== DOT || this.bytes[at + 2] !== DOT) {
      const isPrintable = byte > SPACE && byte < 127;
      this.fail(
        `unexpected ${isPrintable ? `character '${String.fromCharCode(byte)}'` : `byte 0x${byte.toString(16)}`}`,
      );
    }
    this.token = Token.Ellipsis;
    this.position = at + 3;
  }

  private readKeyword(start: number): void {
    const bytes = this.bytes;
    let hash = 0;
    let at = start;
    let byte = bytes[at];
    do {
      hash = hashStep(hash, byte);
      byte = bytes[++at];
    } while (IN_KEYWORD[byte] === 1);
    if (IN_NAME[byte] === 1 && this.readLabel(start)) return;
    // Keywords have a small table of their own, which stays in the processor's cache however many names there are.
    const word = (this.word = (byte === COLON ? this.words : this.keywords).at(start, at, hash));
    if (byte === COLON) {
      this.token = Token.Label;
      this.position = at + 1;
      return;
    }
    this.position = at;
    if (word.keyword === '') this.meetKeyword(start);
    this.keyword = this.word.keyword;
    this.token = Token.Keyword;
  }

  /** As in LLVM, an integer type ends at its last digit, so `i8addrspace(1)*` is a pointer. */
  private meetKeyword(start: number): void {
    const type = INTEGER_AND_MORE.exec(this.word.text)?.[0];
    if (type !== undefined) this.readSpan(start, start + type.length, Token.Keyword);
    if (this.word.keyword === '') classifyKeyword(this.word, this.types);
  }

  /** Reads an unquoted `name:`, if that is what starts here. */
  private readLabel(start: number): boolean {
    let end = start;
    while (IN_NAME[this.bytes[end]] === 1) end++;
    if (end === start || this.bytes[end] !== COLON) return false;
    this.readWord(start, IN_NAME, Token.Label);
    this.position++;
    return true;
  }

  private readWord(start: number, allowed: Uint8Array, token: number): void {
    const bytes = this.bytes;
    let hash = 0;
    let at = start;
    for (let byte = bytes[at]; allowed[byte] === 1; byte = bytes[++at]) hash = hashStep(hash, byte);
    if (at === start) this.fail('expected a name');
    this.word = this.words.at(start, at, hash);
    this.token = token;
    this.position = at;
  }

  private readName(start: number, named: number, numbered: number): void {
    const byte = this.bytes[start];
    if (isDigit(byte) && named !== numbered) return this.readId(start, numbered);
    if (byte !== QUOTE) return this.readWord(start, IN_NAME, named);
    this.readString(start);
    this.takeStringAsName(named);
  }

  private takeStringAsName(token: number): void {
    if (this.string.includes('\0')) this.fail('a name cannot contain a NUL byte');
    this.word = this.words.named(this.string);
    this.token = token;
  }

  private readId(start: number, token: number): void {
    const bytes = this.bytes;
    let value = 0;
    let at = start;
    for (let byte = bytes[at]; byte >= ZERO && byte <= ZERO + 9; byte = bytes[++at]) value = value * 10 + byte - ZERO;
    if (value > LARGEST_ID) this.fail('this number is too large');
    this.number = value | 0;
    this.token = token;
    this.position = at;
  }

  private readMetadata(start: number): void {
    const byte = this.bytes[start];
    if (isDigit(byte)) return this.readId(start, Token.MetadataNumber);
    if (IN_METADATA_NAME[byte] === 0) {
      // LLVM reads `!` and the number after it as two tokens.
      let digits = start;
      while (this.bytes[digits] === SPACE || this.bytes[digits] === 9) digits++;
      if (isDigit(this.bytes[digits])) return this.readId(digits, Token.MetadataNumber);
      this.token = Token.Bang;
      this.position = start;
      return;
    }
    this.readWord(start, IN_METADATA_NAME, Token.MetadataName);
    if (this.word.text.includes('\\')) this.word = this.words.named(unescaped(this.bytes, start, this.position));
  }

  private readHash(start: number): void {
    if (isDigit(this.bytes[start])) this.readId(start, Token.AttributeGroup);
    else this.readWord(start, IN_KEYWORD, Token.DebugRecord);
  }

  /** `digits` is past any sign. */
  private readNumber(start: number, digits: number): void {
    const bytes = this.bytes;
    let value = 0;
    let at = digits;
    let byte = bytes[at];
    for (; byte >= ZERO && byte <= ZERO + 9; byte = bytes[++at]) value = (Math.imul(value, 10) + byte - ZERO) | 0;
    this.position = at;
    if (byte === COLON && start === digits) {
      this.readId(start, Token.LabelNumber);
      this.position++;
    } else if (IN_NAME[byte] === 1 && (this.readLabel(start) || this.readFloat(start))) {
      return;
    } else if (byte === COLON && this.readLabel(start)) {
      return;
    } else if (at - digits > SHORT_DIGITS) {
      this.readSpan(start, at, Token.LongInteger);
    } else {
      this.number = bytes[start] === MINUS ? 0 - value : value;
      this.token = Token.Integer;
    }
  }

  private readFloat(start: number): boolean {
    let end = start + 1;
    while (IN_NAME[this.bytes[end]] === 1 || this.bytes[end] === PLUS) end++;
    this.readSpan(start, end, Token.Float);
    if (this.word.constant !== null) return true;
    const length = FLOAT.exec(this.word.text)?.[0].length ?? 0;
    if (length > 0) this.readSpan(start, start + length, Token.Float);
    else for (this.position = start + 1; isDigit(this.bytes[this.position]);) this.position++;
    return length > 0;
  }

  private readSpecialFloat(start: number): boolean {
    const end = Math.min(start + LONGEST_SPECIAL_FLOAT, this.bytes.length);
    const text = SPECIAL_FLOAT.exec(byteStringOf(this.bytes, start, end))?.[0];
    if (text !== undefined) this.readSpan(start, start + text.length, Token.Float);
    return text !== undefined;
  }

  private readSpan(start: number, end: number, token: number): void {
    let hash = 0;
    for (let at = start; at < end; at++) hash = hashStep(hash, this.bytes[at]);
    this.word = this.words.at(start, end, hash);
    this.token = token;
    this.position = end;
  }

  private readStringOrLabel(start: number): void {
    this.readString(start);
    if (this.bytes[this.position] !== COLON) return;
    this.takeStringAsName(Token.Label);
    this.position++;
  }

  private readString(start: number): void {
    const bytes = this.bytes;
    let end = start + 1;
    let hasEscape = false;
    for (; end < bytes.length && bytes[end] !== QUOTE; end++) if (bytes[end] === BACKSLASH) hasEscape = true;
    if (end === bytes.length) this.fail('this string has no closing quote: is the file cut short?');
    this.string = hasEscape ? unescaped(bytes, start + 1, end) : byteStringOf(bytes, start + 1, end);
    this.token = Token.String;
    this.position = end + 1;
  }
}

/** Where the `/` that ends the comment at `from` is, or the length of the input. */
export function blockCommentEnd(bytes: Uint8Array, from: number): number {
  let at = from + 3;
  while (at < bytes.length && !(bytes[at] === 47 && bytes[at - 1] === 42)) at++;
  return Math.min(at, bytes.length);
}
