/** Specialized nodes such as `!DILocation(...)`. A node or a field that we do not know gets a warning, and is kept. */
import type { DebugKeywords, MetadataField, MetadataNode } from '@gpuir/ir-core';
import {
  type DebugFieldInfo,
  type DebugFieldKind,
  type DebugNodeInfo,
  debugNodeInfo,
  isDebugConstantOf,
} from '@gpuir/ir-core/internal';
import { Token } from '../lexing/token.js';
import type { Word } from '../lexing/words.js';
import type { Parser } from '../parser.js';
import { appendOperand, parseMetadataArgument, parseOperands } from './metadata.js';
import { startsType } from './types.js';

const LARGEST_OPERAND = 2n ** 64n - 1n;

const EXPECTED: Record<DebugFieldKind, string> = {
  metadata: 'metadata or null',
  string: 'a string',
  number: 'a number',
  boolean: 'true or false',
  keyword: 'a symbolic constant or a number',
  bound: 'a number or metadata',
  operands: 'a list in braces',
};

/** The names of a node's fields so far. Nodes with the same fields share one, so each is checked only once. */
export class FieldList {
  readonly longer = new Map<Word, FieldList>();
  /** The latest entry of `longer` to be used, which is nearly always the next one too. */
  lastWord: Word | null = null;
  lastLonger: FieldList | undefined = undefined;
  /** The values of `longer`. */
  readonly successors: FieldList[] = [];
  /** The last field's name, with its colon and space. */
  readonly label: string;
  isKnownComplete = false;
  /** The last constant that the last field was found to take. */
  lastKeywords: DebugKeywords | null = null;

  constructor(
    readonly nodeName: string,
    readonly info: DebugNodeInfo | undefined,
    readonly names: readonly string[] = [],
    /** What the last field holds, if it is a known one. */
    readonly field: DebugFieldInfo | undefined = undefined,
  ) {
    this.label = `${names.at(-1)}: `;
  }
}

/** The current token is the node's name. */
export function parseDebugNode(p: Parser, node: MetadataNode): void {
  let list = p.fieldLists.get(p.word) ?? firstFieldList(p);
  const fields: MetadataField[] = [];
  node._name = list.nodeName;
  node._fields = fields;
  p.next();
  p.expect(Token.OpenParen);
  const isPositional = list.info ? list.info.fields === null : p.token !== Token.Label;
  if (p.token !== Token.CloseParen) {
    do {
      if (isPositional) appendPositional(p, node, fields);
      else appendField(p, (list = extend(p, list)), fields);
    } while (p.accept(Token.Comma));
  }
  if (!list.isKnownComplete && p.at(Token.CloseParen)) requireComplete(p, list);
  p.expect(Token.CloseParen);
  if (!isPositional) node._fieldNames = list.names;
}

function firstFieldList(p: Parser): FieldList {
  const name = p.word.text;
  const list = new FieldList(name, debugNodeInfo(name));
  if (list.info === undefined) {
    if (!/^DI[A-Z]\w*$/.test(name)) {
      p.fail(
        /^MD[A-Z]/.test(name)
          ? `'!${name}' is the syntax of LLVM 3.6, and gpuir reads 3.7 and later`
          : 'expected a metadata node',
      );
    }
    p.warn(`unknown debug-info node '${name}' is kept as it is`);
  } else {
    p.meet(name, list.info.releases);
  }
  p.fieldLists.set(p.word, list);
  return list;
}

function extend(p: Parser, list: FieldList): FieldList {
  if (p.token !== Token.Label) p.fail("expected the name of a field, such as 'line:'");
  let longer = list.lastWord === p.word ? list.lastLonger : list.longer.get(p.word);
  if (longer === undefined) {
    const name = p.word.text;
    const field = list.info?.fields?.get(name);
    if (list.names.includes(name)) p.fail(`the field '${name}' is given twice`);
    if (!/^\w+$/.test(name) || list.names.length > 200) p.fail(`'${list.nodeName}' cannot have this field`);
    if (list.info && field === undefined) p.warn(`unknown field '${name}' of ${list.nodeName} is kept as it is`);
    if (field !== undefined) p.meet(`field '${name}' of ${list.nodeName}`, field.releases);
    list.longer.set(p.word, (longer = new FieldList(list.nodeName, list.info, [...list.names, name], field)));
    list.successors.push(longer);
  }
  list.lastWord = p.word;
  list.lastLonger = longer;
  p.next();
  return longer;
}

function requireComplete(p: Parser, list: FieldList): void {
  for (const [name, { isRequired }] of list.info?.fields ?? []) {
    if (isRequired && !list.names.includes(name)) p.fail(`${list.nodeName} needs the field '${name}'`);
  }
  list.isKnownComplete = true;
}

function appendPositional(p: Parser, node: MetadataNode, fields: MetadataField[]): void {
  if (node._name === 'DIArgList') fields.push(parseMetadataArgument(p));
  else if (p.token === Token.Integer || p.token === Token.LongInteger) fields.push(parseExpressionNumber(p));
  else if (p.token === Token.Keyword && !startsType(p))
    fields.push(node._name === 'DIExpression' ? parseOperation(p) : parseKeywords(p));
  else if (node._name === 'DIExpression') p.fail('expected an operation or a number');
  else appendOperand(p, fields);
}

function parseExpressionNumber(p: Parser): number | bigint {
  const start = p.start;
  const value = p.expectInteger();
  return value < 0 || (typeof value === 'bigint' && value > LARGEST_OPERAND)
    ? p.fail('this must fit in 64 unsigned bits', start)
    : value;
}

function appendField(p: Parser, list: FieldList, fields: MetadataField[]): void {
  const found = kindAt(p);
  const kind = list.field?.kind ?? found;
  const fits =
    kind === found ||
    (kind === 'bound' && (found === 'number' || found === 'metadata')) ||
    (kind === 'keyword' && found === 'number');
  if (!fits) p.fail(`the field '${list.names.at(-1)}' takes ${EXPECTED[kind]}`);
  if (p.keyword === 'null' && list.field?.isNeverNull)
    p.fail(`the ${list.names.at(-1)} of a ${list.nodeName} cannot be null`);
  if (found === 'metadata') appendOperand(p, fields);
  else if (found === 'number') fields.push(parseNumberField(p, list));
  else if (found === 'string') fields.push(p.expectString());
  else if (found === 'keyword') fields.push(parseFieldKeywords(p, list));
  else if (found === 'boolean') fields.push(p.expectOneOf(BOOLEANS, 'a truth value') === 'true');
  else if (p.accept(Token.OpenBrace)) fields.push({ kind: 'operands', operands: parseOperands(p) });
}

const BOOLEANS = ['true', 'false'];

function kindAt(p: Parser): DebugFieldKind {
  if (p.token === Token.Integer || p.token === Token.LongInteger) return 'number';
  if (p.token === Token.String) return 'string';
  if (p.token === Token.OpenBrace) return startsStructConstant(p) ? 'metadata' : 'operands';
  if (p.token !== Token.Keyword || p.keyword === 'null' || startsType(p)) return 'metadata';
  return p.keyword === 'true' || p.keyword === 'false' ? 'boolean' : 'keyword';
}

/** Only `operands:` takes a list in braces. Anywhere else a brace starts a struct type. */
function startsStructConstant(p: Parser): boolean {
  return p.word.text !== 'operands';
}

function parseNumberField(p: Parser, list: FieldList): MetadataField {
  const start = p.start;
  const value = p.expectInteger();
  const isSmall = typeof value === 'number' && value >= 0 && value <= 0xffff;
  const range = list.field?.range;
  if (!isSmall && range !== undefined && (value < range[0] || value > range[1])) {
    p.fail(`the field '${list.names.at(-1)}' takes a number from ${range.join(' to ')}`, start);
  }
  if (p.token !== Token.Bar) return value;
  p.seek(start);
  return parseFieldKeywords(p, list);
}

function parseFieldKeywords(p: Parser, list: FieldList): DebugKeywords {
  const start = p.start;
  const keywords = parseKeywords(p);
  const family = list.field?.family;
  if (family === undefined || keywords === list.lastKeywords) return keywords;
  const unknown = keywords.words.find((word) => !isDebugConstantOf(family, word) && !/^\d/.test(word));
  if (unknown !== undefined) p.fail(`the field '${list.names.at(-1)}' cannot be ${unknown}`, start);
  return (list.lastKeywords = keywords);
}

/** An operation, or the encoding that `DW_OP_LLVM_convert` takes. */
function parseOperation(p: Parser): DebugKeywords {
  if (!isDebugConstantOf('operation', p.keyword) && !isDebugConstantOf('encoding', p.keyword)) {
    p.fail(`unknown DWARF operation '${p.keyword}'`);
  }
  return parseKeywords(p);
}

/** `A`, or `A | B | 4`. */
function parseKeywords(p: Parser): DebugKeywords {
  const first = p.token === Token.Keyword ? p.word : null;
  const keyword = parseKeyword(p);
  if (first !== null && p.token !== Token.Bar) return (first.alone ??= { kind: 'keywords', words: [keyword] });
  const words = [keyword];
  while (p.accept(Token.Bar)) words.push(parseKeyword(p));
  return { kind: 'keywords', words: words.slice() };
}

function parseKeyword(p: Parser): string {
  const keyword = p.keyword;
  if (keyword === '') return String(p.expectInteger());
  p.next();
  return keyword;
}
