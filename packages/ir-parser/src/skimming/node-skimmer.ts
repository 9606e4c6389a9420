/** Skims the definitions of tuples, and of debug-info nodes whose list of fields the parser has met before. */
import { type DebugFieldInfo, isDebugConstantOf, type MetadataNode } from '@gpuir/ir-core/internal';
import { IN_KEYWORD, isDigit } from '../lexing/characters.js';
import { hashStep, type Word, WordTable } from '../lexing/words.js';
import type { Parser } from '../parser.js';
import type { FieldList } from '../syntax/debug-nodes.js';
import { defineNode, parseNodeAgain } from '../syntax/metadata.js';
import { REFUSED, Skimmer } from './skimmer.js';

const NEWLINE = 10;
const SPACE = 32;
const BANG = 33;
const QUOTE = 34;
const OPEN_PAREN = 40;
const CLOSE_PAREN = 41;
const COMMA = 44;
const OPEN_BRACE = 123;
const BAR = 124;
const LARGEST_ID = 2 ** 30;

export class NodeSkimmer extends Skimmer {
  private readonly skimmed: MetadataNode[] = [];
  private largestReference = -1;
  /** The fields of the last debug-info node. */
  private list: FieldList | null = null;
  /** Each field's whole value, such as `DIFlagA | DIFlagB`, and the family that it has been found to be of. */
  private readonly constants: WordTable;
  private readonly families = new Map<Word, DebugFieldInfo['family']>();

  constructor(private readonly p: Parser) {
    super(p.bytes);
    this.constants = new WordTable(p.bytes);
    p.module._readFields = (node) => parseNodeAgain(p, node);
  }

  /** Steps over as many definitions as can be left unread, from the current token on. Says whether there were any. */
  skim(): boolean {
    const { p } = this;
    let at = p.start;
    for (let end; this.bytes[at] === BANG && (end = this.definition(at)) !== REFUSED;) at = end;
    if (at === p.start) return false;
    p.seek(at);
    return true;
  }

  /** Call when all nodes are known. If one that may have been named is missing, reading them all gives the error. */
  checkReferences(): void {
    const skimmed = this.skimmed.splice(0);
    let id = 0;
    while (id <= this.largestReference && (this.p.nodes.get(id)?._id ?? -1) >= 0) id++;
    if (id <= this.largestReference) for (const node of skimmed) parseNodeAgain(this.p, node);
  }

  private definition(start: number): number {
    const { bytes } = this;
    const head = this.text(this.unsigned(start + 1), ' = ');
    const id = this.value;
    if (head === REFUSED || id >= LARGEST_ID || (this.p.nodes.get(id | 0)?._id ?? -1) >= 0) return REFUSED;
    const isDistinct = bytes[head] !== BANG;
    const body = this.text(head, isDistinct ? 'distinct !' : '!');
    if (body === REFUSED) return REFUSED;
    this.list = null;
    const end = bytes[body] === OPEN_BRACE ? this.tuple(body + 1) : this.debugNode(body);
    if (end === REFUSED || bytes[end] !== NEWLINE) return REFUSED;
    const node = defineNode(this.p, id | 0, start);
    const list = this.list as FieldList | null;
    node._distinct = isDistinct;
    node._name = list?.nodeName ?? '';
    node._fieldNames = list?.names ?? null;
    node._unreadEnd = end + 1;
    this.skimmed.push(node);
    return end + 1;
  }

  private tuple(start: number): number {
    const { bytes } = this;
    for (let at = start; ; at += 2) {
      at =
        bytes[at] !== BANG
          ? this.text(at, 'null')
          : bytes[at + 1] === QUOTE
            ? this.string(at + 2)
            : this.reference(at + 1);
      if (at === REFUSED || bytes[at] !== COMMA) return this.text(at, '}');
      if (bytes[at + 1] !== SPACE) return REFUSED;
    }
  }

  private reference(start: number): number {
    const end = this.unsigned(start);
    if (end === REFUSED || this.value >= LARGEST_ID) return REFUSED;
    if (this.value > this.largestReference) this.largestReference = this.value | 0;
    return end;
  }

  private debugNode(start: number): number {
    const { bytes, p } = this;
    let hash = 0;
    let at = start;
    for (let byte = bytes[at]; IN_KEYWORD[byte] === 1; byte = bytes[++at]) hash = hashStep(hash, byte);
    let list = bytes[at] === OPEN_PAREN && at > start ? p.fieldLists.get(p.words.at(start, at, hash)) : undefined;
    for (at++; list !== undefined; at += 2) {
      list = this.longerList(list, at);
      if (list?.field === undefined) return REFUSED;
      at = this.field(at + list.label.length, list.field);
      if (at === REFUSED) return REFUSED;
      if (bytes[at] !== COMMA || bytes[at + 1] !== SPACE) break;
    }
    this.list = list ?? null;
    return list?.isKnownComplete && bytes[at] === CLOSE_PAREN ? at + 1 : REFUSED;
  }

  private longerList({ successors }: FieldList, start: number): FieldList | undefined {
    for (let i = 0; i < successors.length; i++)
      if (this.text(start, successors[i].label) !== REFUSED) return successors[i];
    return undefined;
  }

  private field(start: number, field: DebugFieldInfo): number {
    const { kind } = field;
    const first = this.bytes[start];
    if (kind === 'string') return first === QUOTE ? this.string(start + 1) : REFUSED;
    if (kind === 'boolean') return this.text(start, first === 116 /* t */ ? 'true' : 'false');
    if (isDigit(first)) {
      const end = kind === 'metadata' || kind === 'operands' ? REFUSED : this.unsigned(start);
      return this.value <= 0xffff || (this.value < LARGEST_ID && this.value <= field.range[1]) ? end : REFUSED;
    }
    if (kind === 'keyword') return this.keywords(start, field);
    if (kind !== 'metadata' && kind !== 'bound') return REFUSED;
    return first === BANG ? this.reference(start + 1) : field.isNeverNull ? REFUSED : this.text(start, 'null');
  }

  private keywords(start: number, { family }: DebugFieldInfo): number {
    const { bytes } = this;
    let hash = 0;
    let at = start;
    for (let byte = bytes[at]; IN_KEYWORD[byte] === 1 || byte === SPACE || byte === BAR; byte = bytes[++at])
      hash = hashStep(hash, byte);
    if (at === start) return REFUSED;
    const word = this.constants.at(start, at, hash);
    if (this.families.get(word) === family) return at;
    if (!word.text.split(' | ').every((name) => isDebugConstantOf(family!, name))) return REFUSED;
    this.families.set(word, family);
    return at;
  }
}
