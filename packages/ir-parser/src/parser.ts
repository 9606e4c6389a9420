/** The state that all the parsing functions share, and the small steps that they all take. */
import {
  type GlobalValue,
  limits,
  type MetadataNode,
  type Module,
  type Releases,
  type StructType,
  type Type,
} from '@gpuir/ir-core';
import {
  accepts,
  type AttributeGroup,
  describeAbsence,
  encodeAlignment,
  type SourceFile,
} from '@gpuir/ir-core/internal';
import { LineShapes } from './bodies/line-shapes.js';
import { LocalScope } from './bodies/local-scope.js';
import { Lexer } from './lexing/lexer.js';
import { NumberTable } from './lexing/number-table.js';
import type { Findings } from './lexing/survey.js';
import { Token } from './lexing/token.js';
import { type Word, WordTable } from './lexing/words.js';
import type { DialectEvidence } from './module/dialect-evidence.js';
import { InitializerSkimmer } from './skimming/initializer-skimmer.js';
import { NodeSkimmer } from './skimming/node-skimmer.js';
import { AttributeTrie } from './syntax/attribute-trie.js';
import type { FieldList } from './syntax/debug-nodes.js';

const LARGEST_ALIGNMENT = 2 ** 32;
const NEWLINE = 10;

export class Parser extends Lexer {
  readonly scope: LocalScope = new LocalScope(this);
  readonly shapes: LineShapes | null;
  readonly nodeSkimmer: NodeSkimmer | null;
  readonly initializerSkimmer: InitializerSkimmer | null;
  readonly numberedTypes = new Map<number, Type>();
  readonly bracketedTypes = new WordTable(this.bytes);
  readonly numberedGlobals = new Map<number, GlobalValue>();
  readonly nodes = new NumberTable<MetadataNode>();
  readonly groups = new NumberTable<AttributeGroup>();
  readonly attributeSets = new AttributeTrie(null, null);
  readonly fieldLists = new Map<Word, FieldList>();
  /** Each struct that is not defined yet, with the place where it was first named. */
  readonly undefinedStructs = new Map<StructType, number>();
  /** Nodes that were named before their definition. */
  readonly forwardNodes: MetadataNode[] = [];
  /** Constants that name a global which comes later. They are read again once all globals are known. */
  readonly deferred: (() => void)[] = [];
  sawForwardGlobal = false;
  /** From then on, a name that is not defined is an error at once. */
  isTopLevelDone = false;
  /** An instruction's operand list ended at a comma that turned out to lead to its attachments. */
  tookComma = false;
  /** A call's arguments ended in `...`. */
  tookEllipsis = false;
  /** What the latest `*` pointed to, which an opaque pointer does not keep. */
  lastPointee: Type | null = null;
  typeDepth = 0;
  valueDepth = 0;
  private readonly warned = new Set<string>();

  constructor(
    readonly module: Module,
    source: SourceFile,
    readonly findings: Findings,
    readonly evidence: DialectEvidence,
    /** Whether to look for lines that need not be parsed in full. */
    takesShortcuts: boolean,
  ) {
    super(source, module.types);
    this.shapes = takesShortcuts ? new LineShapes(this) : null;
    this.nodeSkimmer = takesShortcuts ? new NodeSkimmer(this) : null;
    this.initializerSkimmer = takesShortcuts ? new InitializerSkimmer(this) : null;
  }

  /** The text has a construct that only these releases have: at the top level that is evidence, unless it is an error. */
  meet(what: string, releases: Releases, offset = this.start): void {
    const { dialect } = this.module;
    if (!accepts(dialect, releases)) this.fail(describeAbsence(dialect, what, releases), offset);
    if (!this.isTopLevelDone) this.evidence.note(releases);
  }

  /** Warns once for each message. */
  warn(message: string, offset = this.start): void {
    if (this.warned.has(message)) return;
    this.warned.add(message);
    this.module._warnings.push(this.source.diagnose('warning', message, offset));
  }

  /** Whether the current token is of this kind. Unlike a comparison, this does not narrow the field's type. */
  at(token: number): boolean {
    return this.token === token;
  }

  /** Steps over the token if it is of this kind. */
  accept(token: number): boolean {
    if (this.token !== token) return false;
    this.next();
    return true;
  }

  acceptKeyword(keyword: string): boolean {
    if (this.keyword !== keyword) return false;
    this.next();
    return true;
  }

  /** Steps over the keyword and returns it, if it is one of these. */
  acceptOneOf<K extends string>(keywords: readonly K[]): K | undefined {
    const keyword = this.keyword as K;
    if (keyword === '' || !keywords.includes(keyword)) return undefined;
    this.next();
    return keyword;
  }

  expect(punctuation: number): void {
    if (this.token !== punctuation) this.fail(`expected '${String.fromCharCode(punctuation)}'`);
    this.next();
  }

  expectKeyword(keyword: string): void {
    if (!this.acceptKeyword(keyword)) this.fail(`expected '${keyword}'`);
  }

  expectOneOf<K extends string>(keywords: readonly K[], what: string): K {
    return this.acceptOneOf(keywords) ?? this.fail(`expected ${what}: one of ${keywords.join(', ')}`);
  }

  expectString(): string {
    if (this.token !== Token.String) this.fail('expected a string');
    const string = this.string;
    this.next();
    return string;
  }

  expectUnsigned(what: string, largest = 2 ** 32 - 1): number {
    const start = this.start;
    if (this.token !== Token.Integer && this.token !== Token.LongInteger) this.fail(`expected ${what}`);
    const number = this.expectInteger();
    if (number < 0) this.fail(`expected ${what}`, start);
    return number > largest ? this.fail(`${number} is too large for ${what}`, start) : (number as number);
  }

  /** An integer of any size: a number where that is exact, else a bigint. */
  expectInteger(): number | bigint {
    if (this.token !== Token.Integer && this.token !== Token.LongInteger) this.fail('expected an integer');
    const integer = this.token === Token.Integer ? this.number : BigInt(this.word.text);
    this.next();
    return typeof integer === 'bigint' && Number.isSafeInteger(Number(integer)) ? Number(integer) : integer;
  }

  /** The number after `align`, in its stored form. */
  expectAlignment(): number {
    const { start, number } = this;
    if (this.token === Token.Integer && number > 0 && (number & (number - 1)) === 0) {
      this.next();
      return 32 - Math.clz32(number);
    }
    const bytes = this.expectUnsigned('an alignment', LARGEST_ALIGNMENT);
    return Number.isInteger(Math.log2(bytes))
      ? encodeAlignment(bytes)
      : this.fail('an alignment must be a power of two', start);
  }

  /** Steps over a comma, and says whether another operand follows it rather than an attachment. */
  moreOperands(): boolean {
    if (!this.accept(Token.Comma)) return false;
    this.tookComma = this.token === Token.MetadataName;
    return !this.tookComma;
  }

  /** Reads items separated by commas, and then `close`. The opening token has been read. */
  list(close: number, item: () => void): void {
    if (this.accept(close)) return;
    do item();
    while (this.accept(Token.Comma));
    if (!this.accept(close)) this.fail(`expected ',' or '${String.fromCharCode(close)}'`);
  }

  /** Counts one more level of constant or metadata. The caller lowers `valueDepth` again. */
  descend(): void {
    if (++this.valueDepth > limits.nesting) this.tooDeep('constants and metadata');
  }

  tooDeep(what: string, offset = this.start): never {
    return this.fail(`${what} may nest at most ${limits.nesting} deep`, offset);
  }

  /** Whether only white space precedes the current token on its line. */
  startsLine(): boolean {
    let at = this.start - 1;
    while (at >= 0 && this.bytes[at] <= 32 && this.bytes[at] !== NEWLINE) at--;
    return at < 0 || this.bytes[at] === NEWLINE;
  }
}
