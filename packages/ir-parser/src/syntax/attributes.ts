/** Attributes and calling conventions. An attribute that we do not know gets a warning, and is kept. */
import { type Attribute, AttributeSet, callingConventionCode, callingConventionName, releasesOf } from '@gpuir/ir-core';
import { AttributeGroup, byteStringOf, decodeAlignment, OLDEST_RELEASE, quote } from '@gpuir/ir-core/internal';
import { Token } from '../lexing/token.js';
import type { Word } from '../lexing/words.js';
import type { Parser } from '../parser.js';
import { parseArgument } from './attribute-arguments.js';
import type { AttributeTrie } from './attribute-trie.js';
import { parseType, startsType } from './types.js';

/** `function` is also the place of a call's and of a variable's own attributes. */
export type AttributePlace = 'result' | 'parameter' | 'function' | 'group';

/** The keywords that may follow a list of attributes, and so are not unknown ones. */
// prettier-ignore
const FOLLOWERS = new Set([
  'true', 'false', 'null', 'undef', 'poison', 'zeroinitializer', 'none', 'c', 'asm', 'blockaddress',
  'dso_local_equivalent', 'no_cfi', 'ptrauth', 'splat', 'addrspace', 'to', 'unwind', 'section', 'partition', 'comdat',
  'gc', 'prefix', 'prologue', 'personality', 'define', 'declare', 'attributes', 'module', 'target', 'source_filename',
  'uselistorder', 'uselistorder_bb', 'ptr', 'global', 'constant', 'prefalign',
]);

const CONVENTION = /^(?:\w*cc|cc\d+|(?:amdgpu|ptx|spir|aarch64)_\w+)$/;

/** The attributes whose type was once left to the pointer. */
const BY_POINTEE = ['byval', 'sret', 'inalloca'];

/** The calling convention, or '' for C's. A number becomes its keyword where every release has one. */
export function parseCallingConvention(p: Parser): string {
  const { keyword, start } = p;
  if (keyword === '' || p.word.type !== null || p.word.attribute !== null || !isConvention(keyword)) return '';
  p.next();
  if (keyword === 'spir_func' || keyword === 'fastcc') return keyword;
  if (keyword === 'ccc') return '';
  let name = keyword === 'cc' ? `cc${p.expectUnsigned('a calling convention')}` : keyword;
  if (p.token === Token.OpenParen) name += `(${parseListItems(p).join(', ')})`;
  const code = callingConventionCode(name) ?? p.fail(`unknown calling convention '${name}'`, start);
  return /^cc\d/.test(name) ? callingConventionName(code, OLDEST_RELEASE) : name;
}

function isConvention(keyword: string): boolean {
  return keyword === 'spir_func' || keyword === 'fastcc' || CONVENTION.test(keyword);
}

export function parseAttributes(p: Parser, place: AttributePlace): AttributeSet {
  if (p.token !== Token.Keyword && p.token !== Token.AttributeGroup && p.token !== Token.String)
    return AttributeSet.empty;
  let trie = p.attributeSets;
  for (;;) {
    if (p.token === Token.Keyword && startsAttribute(p, place)) trie = parseKeywordAttribute(p, trie, place);
    else if (p.token === Token.AttributeGroup && place === 'function') trie = parseGroupReference(p, trie);
    else if (p.token === Token.String) trie = parseStringAttribute(p, trie);
    else return trie.set;
  }
}

/** Those after a parameter's type. If a typed pointer has just been read as opaque, `byval` takes over its pointee. */
export function parseParameterAttributes(p: Parser): AttributeSet {
  if (p.token !== Token.Keyword && p.token !== Token.String) return AttributeSet.empty;
  const pointee = p.lastPointee;
  const typeEnd = p.start;
  const set = parseAttributes(p, 'parameter');
  if (pointee === null || !p.module.dialect.opaquePointers || !endsInStar(p.bytes, typeEnd)) return set;
  const isBare = ({ form, name }: Attribute): boolean => form === 'flag' && BY_POINTEE.includes(name);
  if (!set.all().some(isBare)) return set;
  return AttributeSet._from(
    set.all().map((each) => (isBare(each) ? { form: 'type', name: each.name, type: pointee } : each)),
  );
}

function endsInStar(bytes: Uint8Array, end: number): boolean {
  let at = end - 1;
  while (at > 0 && bytes[at] <= 32) at--;
  return bytes[at] === Token.Star;
}

/** The group with this number, made empty if it is new. */
export function groupNumbered(p: Parser, id: number): AttributeGroup {
  let group = p.groups.get(id);
  if (group === null) {
    p.groups.set(id, (group = new AttributeGroup()));
    group.id = id;
    p.module._numbering.reserveGroup(id);
  }
  return group;
}

function startsAttribute(p: Parser, place: AttributePlace): boolean {
  const word = p.word;
  // On a function, `align` is a property and not an attribute.
  if (word.attribute !== null) return place !== 'function' || p.keyword !== 'align';
  if (word.type !== null || word.opcode !== null || word.flagBits !== 0 || FOLLOWERS.has(p.keyword)) return false;
  if (/^(?:i\d+|[usf]0x\w+)$/.test(p.keyword) || (place === 'function' && p.startsLine())) return false;
  const start = p.start;
  // A lone unknown word where a type or a value must come is a mistake, not an attribute.
  p.next();
  const isLast = place === 'result' && !startsType(p) && p.token !== Token.Keyword && p.token !== Token.OpenParen;
  p.seek(start);
  if (!isLast) p.warn(`unknown attribute '${p.keyword}' is kept as it is`);
  return !isLast;
}

function parseGroupReference(p: Parser, trie: AttributeTrie): AttributeTrie {
  const group = groupNumbered(p, p.number);
  p.next();
  return trie.find(group) ?? trie.add(group, group);
}

function parseStringAttribute(p: Parser, trie: AttributeTrie): AttributeTrie {
  const name = p.expectString();
  const value = p.accept(Token.Equals) ? p.expectString() : '';
  const key = `${name.length}:${name}${value}`;
  return trie.find(key) ?? trie.add(key, { form: 'string', name, value });
}

function parseKeywordAttribute(p: Parser, trie: AttributeTrie, place: AttributePlace): AttributeTrie {
  const word = p.word;
  p.next();
  const form = word.keyword === 'dead_on_return' && p.token === Token.OpenParen ? 'integer' : word.attribute?.form;
  const mayBeBare = form === undefined || form === 'uwtable' || BY_POINTEE.includes(word.keyword);
  if (form === 'flag' || (mayBeBare && p.token !== Token.OpenParen)) {
    return trie.find(word) ?? add(p, trie, word, { form: 'flag', name: word.keyword });
  }
  const named = trie.find(word.keyword) ?? trie.add(word.keyword, null);
  if (form === 'integer') return parseIntegerArgument(p, named, word, place);
  if (form === 'type') {
    p.expect(Token.OpenParen);
    const type = parseType(p);
    p.expect(Token.CloseParen);
    return named.find(type) ?? add(p, named, type, { form, name: word.keyword, type });
  }
  const start = p.start;
  const attribute: Attribute =
    form === undefined || form === 'list' || form === 'string'
      ? { form: 'list', name: word.keyword, items: parseListItems(p) }
      : parseArgument(p, form);
  const key = byteStringOf(p.bytes, start, p.start);
  return named.find(key) ?? add(p, named, key, attribute);
}

/** Whether an attribute is allowed where it stands is left to the verifier, so here it is only evidence. */
function add(p: Parser, trie: AttributeTrie, key: unknown, attribute: Attribute): AttributeTrie {
  // A bare `byval` beside opaque pointers is given its type next.
  const isUpgraded =
    attribute.form === 'flag' && p.module.dialect.opaquePointers && BY_POINTEE.includes(attribute.name);
  if (!p.isTopLevelDone && !isUpgraded) p.evidence.note(releasesOf.attribute(attribute, 'function'));
  return trie.add(key, attribute);
}

function parseIntegerArgument(p: Parser, named: AttributeTrie, word: Word, place: AttributePlace): AttributeTrie {
  const name = word.keyword;
  const isAssigned = place === 'group' && p.accept(Token.Equals);
  const isEnclosed = !isAssigned && p.accept(Token.OpenParen);
  if (!isAssigned && !isEnclosed && name !== 'align') p.fail("expected '('");
  const start = p.start;
  const value = name === 'align' || name === 'alignstack' ? decodeAlignment(p.expectAlignment())! : p.expectInteger();
  if (value <= 0) p.fail(`${name} needs a number above zero`, start);
  if (isEnclosed) p.expect(Token.CloseParen);
  return named.find(value) ?? add(p, named, value, { form: 'integer', name, value: BigInt(value) });
}

/** `(a, b: c, (1, 2))`, as the items between its outermost commas, each spaced as LLVM does. */
function parseListItems(p: Parser): string[] {
  const items: string[] = [];
  let item = '';
  let depth = 0;
  for (p.next(); depth > 0 || p.token !== Token.CloseParen; p.next()) {
    const token = p.token;
    if (token === Token.End || token === Token.CloseBrace) p.fail("expected ')'");
    if (token === Token.Comma && depth === 0) {
      items.push(item);
      item = '';
      continue;
    }
    depth += token === Token.OpenParen ? 1 : token === Token.CloseParen ? -1 : 0;
    const isTight =
      item === '' || item.endsWith('(') || token === Token.Comma || token === Token.CloseParen || token === Token.Colon;
    item += (isTight ? '' : ' ') + tokenText(p);
  }
  p.next();
  return item === '' ? items : [...items, item];
}

function tokenText(p: Parser): string {
  if (p.token === Token.Keyword) return p.keyword;
  if (p.token === Token.String) return quote(p.string, p.module.dialect);
  const text = byteStringOf(p.bytes, p.start, p.position);
  return /[^ -~]/.test(text) ? p.fail('a name in an attribute must be ASCII') : text;
}
