/** The top level of a module: everything but the bodies of functions. */
import { IrError, limits, type MetadataNode, type Releases, type Type } from '@gpuir/ir-core';
import {
  byteStringOf,
  COMDAT_SELECTIONS,
  FEATURES,
  findDeepestStruct,
  reportGlobal,
  sharedDataLayout,
} from '@gpuir/ir-core/internal';
import { parseUseListOrder, requireUseCount } from '../bodies/use-list-orders.js';
import { Token } from '../lexing/token.js';
import type { Parser } from '../parser.js';
import { groupNumbered, parseAttributes } from '../syntax/attributes.js';
import { parseNode, parseNodeDefinition } from '../syntax/metadata.js';
import { parseStructBody, parseType } from '../syntax/types.js';
import { currentName } from '../syntax/values.js';
import { describeForeignText } from './foreign-text.js';
import { parseFunction } from './functions.js';
import { LINKAGES } from './global-properties.js';
import { TopLevelState } from './top-level-state.js';
import { parseNamedGlobal } from './variables.js';

type EntityParser = (p: Parser, state: TopLevelState) => void;

const LONGEST_RENAMED_TYPE = 1 << 16;

const BY_TOKEN = new Map<number, EntityParser>([
  [Token.MetadataNumber, parseNodeDefinition],
  [Token.MetadataName, parseNamedMetadata],
  [Token.GlobalName, parseNamedGlobal],
  [Token.GlobalNumber, parseNamedGlobal],
  [Token.LocalName, parseTypeDefinition],
  [Token.LocalNumber, parseTypeDefinition],
  [Token.ComdatName, parseComdat],
  [Token.Summary, parseSummary],
]);

const UNNAMED_STARTS = [
  ...LINKAGES,
  'global',
  'constant',
  'hidden',
  'protected',
  'default',
  'dllimport',
  'dllexport',
  'thread_local',
  'unnamed_addr',
  'addrspace',
  'externally_initialized',
];

const BY_KEYWORD = new Map<string, EntityParser>([
  ['define', parseFunction],
  ['declare', parseFunction],
  ['attributes', parseAttributeGroup],
  ['target', parseTarget],
  ['source_filename', parseSourceFileName],
  ['module', parseModuleAssembly],
  ['deplibs', parseDependentLibraries],
  ['uselistorder', skipUseListOrder],
  ['uselistorder_bb', skipUseListOrder],
  ...UNNAMED_STARTS.map((keyword): [string, EntityParser] => [keyword, parseNamedGlobal]),
]);

export function parseTopLevel(p: Parser): void {
  const state = new TopLevelState(p);
  try {
    p.next();
    while (p.token !== Token.End) {
      const parse = p.token === Token.Keyword ? BY_KEYWORD.get(p.keyword) : BY_TOKEN.get(p.token);
      if (parse === undefined) p.fail('expected a function, a global, a type, metadata or another top-level entity');
      parse(p, state);
    }
  } catch (error) {
    const message = error instanceof IrError ? describeForeignText(p.bytes) : undefined;
    throw message === undefined ? error : new IrError([{ ...(error as IrError).diagnostics[0], message }]);
  }
  noteGlobals(p);
  p.evidence.settle(p.module);
  resolve(p, state);
}

/** What is wrong for a stated dialect is left to the verifier. */
function noteGlobals({ module, evidence }: Parser): void {
  const note = (_what: string, releases: Releases): void => evidence.note(releases);
  for (const globals of [module._variables, module._aliases, module._functions]) {
    for (const global of globals) reportGlobal(global, note);
  }
}

function resolve(p: Parser, state: TopLevelState): void {
  const { module } = p;
  p.isTopLevelDone = true;
  for (const [type, position] of p.undefinedStructs) p.fail(`use of undefined type ${type}`, position);
  for (const [name, { position }] of state.undefinedComdats) p.fail(`use of undefined comdat $${name}`, position);
  for (const node of p.forwardNodes.splice(0)) {
    if (node._id >= 0) continue;
    p.seek(node._position);
    p.fail(`use of undefined metadata !${p.number}`);
  }
  p.nodeSkimmer?.checkReferences();
  const deepest = findDeepestStruct(module.types._structs);
  if (deepest && deepest.depth > limits.nesting) p.tooDeep('types', state.structPositions.get(deepest.type));
  for (const parseAgain of p.deferred.splice(0)) parseAgain();
  p.initializerSkimmer?.checkForwardNames();
  if (!p.findings.hasBlockAddress && state.useListOrders.length === 0) return;

  // One body may name another's blocks, or a directive any of their uses.
  module._keepsBodies = true;
  module._loadBodies();
  p.scope.requireAddressedBlocksDefined();
  const orders = state.useListOrders.map((position) => {
    p.seek(position);
    return parseUseListOrder(p);
  });
  for (const order of orders) requireUseCount(p, order, true);
  if (orders.length > 0) module._useListOrders = { orders, editCount: module.editCount };
}

function parseTypeDefinition(p: Parser, state: TopLevelState): void {
  const { start, word, number } = p;
  const isNamed = p.token === Token.LocalName;
  const known = isNamed ? word.namedType : p.numberedTypes.get(number);
  const bind = (type: Type): unknown => (isNamed ? (word.namedType = type) : p.numberedTypes.set(number, type));
  if (known && !(known.kind === 'struct' && p.undefinedStructs.has(known)))
    p.fail(`redefinition of type ${currentName(p)}`);
  p.next();
  p.expect(Token.Equals);
  p.expectKeyword('type');
  const bodyStart = p.start;
  const packed = p.accept(Token.Less);
  if (p.token !== Token.OpenBrace && p.keyword !== 'opaque') {
    // Any other type only gets a second name, which is not kept.
    p.seek(bodyStart);
    const type = parseType(p);
    if (isNamed ? word.namedType : p.numberedTypes.has(number))
      p.fail('only a struct can be used before it is defined', start);
    // Such names can double a type's text with each line, and it is always printed in full.
    if (type._text.length > LONGEST_RENAMED_TYPE)
      p.fail('this type is too long to spell out: make it a named struct', start);
    return void bind(type);
  }
  const struct = p.types._identifiedStruct(isNamed ? word.text : number);
  bind(struct);
  p.undefinedStructs.delete(struct);
  p.types._structs.push(struct);
  state.structPositions.set(struct, start);
  if (packed || !p.acceptKeyword('opaque')) p.types.setBody(struct, parseStructBody(p, packed), packed);
}

function parseComdat(p: Parser, state: TopLevelState): void {
  const name = p.word.text;
  if (p.module._comdats.has(name)) p.fail(`redefinition of comdat $${name}`);
  const comdat = state.comdatNamed(name, p.start);
  p.next();
  p.expect(Token.Equals);
  p.expectKeyword('comdat');
  p.module._comdats.set(
    name,
    Object.assign(comdat, { selection: p.expectOneOf(COMDAT_SELECTIONS, 'a selection kind') }),
  );
  state.undefinedComdats.delete(name);
}

function parseNamedMetadata(p: Parser): void {
  const name = p.word.text;
  // A name that is given again adds to its list.
  const nodes = (p.module._namedMetadata.get(name) ?? []) as MetadataNode[];
  p.module._namedMetadata.set(name, nodes);
  p.next();
  p.expect(Token.Equals);
  p.expect(Token.Bang);
  p.expect(Token.OpenBrace);
  p.list(Token.CloseBrace, () => nodes.push(parseNode(p)));
}

function parseAttributeGroup(p: Parser): void {
  p.next();
  if (p.token !== Token.AttributeGroup) p.fail("expected the number of an attribute group, such as '#0'");
  const start = p.start;
  const group = groupNumbered(p, p.number);
  p.next();
  p.expect(Token.Equals);
  p.expect(Token.OpenBrace);
  const items = parseAttributes(p, 'group').all();
  p.expect(Token.CloseBrace);
  if (items.length === 0) p.fail('an attribute group cannot be empty', start);
  if (group.items.length === 0) p.module._numbering.addGroup(group, group.id);
  group.items = items;
}

function parseTarget(p: Parser): void {
  p.next();
  const property = p.expectOneOf(['triple', 'datalayout'], 'a property of the target');
  p.expect(Token.Equals);
  const start = p.start;
  const text = p.expectString();
  if (property === 'triple') return void (p.module._triple = text);
  try {
    p.module._dataLayout = sharedDataLayout(text);
  } catch (error) {
    p.fail((error as Error).message, start);
  }
}

function parseSourceFileName(p: Parser): void {
  p.meet('source_filename', FEATURES.sourceFileName);
  p.next();
  p.expect(Token.Equals);
  p.module._sourceFileName = p.expectString();
}

function parseModuleAssembly(p: Parser): void {
  p.next();
  p.expectKeyword('asm');
  const { _assembly: lines, _assemblyHeads: heads } = p.module;
  const properties: [string, string][] = [];
  if (p.accept(Token.OpenParen)) {
    p.list(Token.CloseParen, () => {
      const name = p.word.text;
      if (!p.accept(Token.Label) || !/^\w+$/.test(name)) p.fail("expected a property, such as 'target_cpu:'");
      properties.push([name, p.expectString()]);
    });
  }
  const first = lines.length;
  do lines.push(p.expectString());
  while (p.token === Token.String);
  if (properties.length === 0 && lines.length === first + 1 && heads.size === 0) return;
  p.meet('properties of module asm', FEATURES.assemblyProperties);
  heads.set(first, properties);
}

function parseDependentLibraries(p: Parser): void {
  p.warn("'deplibs' has no meaning in any release that gpuir reads, and is dropped");
  p.next();
  p.expect(Token.Equals);
  p.expect(Token.OpenBracket);
  p.list(Token.CloseBracket, () => p.expectString());
}

/** `^0 = kind: (...)` or `^0 = kind: 8`. */
function parseSummary(p: Parser): void {
  const start = p.start;
  p.next();
  p.expect(Token.Equals);
  if (!p.accept(Token.Label)) p.fail("expected the kind of a summary entry, such as 'module:'");
  let end: number;
  let depth = 0;
  do {
    if (p.token === Token.End) p.fail("expected ')'");
    depth += p.token === Token.OpenParen ? 1 : p.token === Token.CloseParen ? -1 : 0;
    end = p.position;
    p.next();
  } while (depth > 0);
  p.module._summaries.push(byteStringOf(p.bytes, start, end).replaceAll('\r\n', '\n'));
}

/** It ends at the first `}` that follows `, {` and a number. */
function skipUseListOrder(p: Parser, state: TopLevelState): void {
  state.useListOrders.push(p.start);
  for (let before = -1, last = -1; before !== Token.Comma || last !== Token.OpenBrace || !isIndicesStart(p); p.next()) {
    if (p.token === Token.End) p.fail('expected the indices of a use-list order');
    [before, last] = [last, p.token];
  }
  p.list(Token.CloseBrace, () => p.expectUnsigned('an index'));
}

function isIndicesStart(p: Parser): boolean {
  return p.token === Token.Integer || p.token === Token.CloseBrace;
}
