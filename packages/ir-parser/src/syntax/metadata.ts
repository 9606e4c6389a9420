/** Metadata: references, strings, tuples and attachments. */
import { type Metadata, type MetadataField, metadataString, ValueAsMetadata } from '@gpuir/ir-core';
import { Attachment, INLINE_NODE, MetadataNode } from '@gpuir/ir-core/internal';
import { Token } from '../lexing/token.js';
import type { Parser } from '../parser.js';
import { parseDebugNode } from './debug-nodes.js';
import { parseValueType, startsType } from './types.js';
import { parseConstant, parseDeferrable, parseValue } from './values.js';

const NO_FIELDS: MetadataField[] = [];
export const OLD_METADATA = "'metadata' here is the syntax of LLVM 3.5, and gpuir reads 3.7 and later";

/** `!3 = ...`, or a run of such lines. */
export function parseNodeDefinition(p: Parser): void {
  if (!p.nodeSkimmer?.skim()) parseDefinitionOf(p, defineNode(p, p.number, p.start));
}

/** The node with this number, whose definition starts at `position`. */
export function defineNode(p: Parser, id: number, position: number): MetadataNode {
  let node = p.nodes.get(id);
  if (node === null) p.nodes.set(id, (node = emptyNode(p)));
  else if (node._id >= 0) p.fail(`redefinition of !${id}`);
  node._position = position;
  p.module._numbering.addNode(node, id);
  return node;
}

/** Builds the fields of a node that was only skimmed. */
export function parseNodeAgain(p: Parser, node: MetadataNode): void {
  p.typeDepth = p.valueDepth = 0;
  p.seek(node._position);
  parseDefinitionOf(p, node);
}

function parseDefinitionOf(p: Parser, node: MetadataNode): void {
  p.next();
  p.expect(Token.Equals);
  if (p.keyword === 'metadata') p.fail(OLD_METADATA);
  node._distinct = p.acceptKeyword('distinct');
  if (p.token !== Token.MetadataName) p.expect(Token.Bang);
  parseNodeBody(p, node);
}

/** `!3`, or a node written in place. */
export function parseNode(p: Parser): MetadataNode {
  if (p.token === Token.MetadataNumber) {
    const node = p.nodes.get(p.number) ?? forwardNode(p);
    p.next();
    return node;
  }
  if (p.token !== Token.MetadataName && !p.accept(Token.Bang)) p.fail('expected a metadata node');
  return parseInlineNode(p);
}

function emptyNode(p: Parser): MetadataNode {
  const node = new MetadataNode(p.module, '', false, null, NO_FIELDS);
  node._position = p.start;
  return node;
}

/** The node is made at its first mention and filled in at its definition, so nothing needs patching. */
function forwardNode(p: Parser): MetadataNode {
  if (p.isTopLevelDone) p.fail(`use of undefined metadata !${p.number}`);
  const node = emptyNode(p);
  p.nodes.set(p.number, node);
  p.forwardNodes.push(node);
  return node;
}

function parseInlineNode(p: Parser): MetadataNode {
  const node = emptyNode(p);
  node._id = INLINE_NODE;
  p.descend();
  parseNodeBody(p, node);
  p.valueDepth--;
  return node;
}

/** The current token is a name such as `!DIFile`, or the `{` of a tuple. */
function parseNodeBody(p: Parser, node: MetadataNode): void {
  const deferredBefore = p.deferred.length;
  if (p.token === Token.MetadataName) {
    parseDebugNode(p, node);
  } else {
    p.expect(Token.OpenBrace);
    node._fields = parseOperands(p);
  }
  // An array that grew by `push` has room for 17. A copy has none to spare, but a deferred constant needs the original.
  if (p.deferred.length === deferredBefore) node._fields = node._fields.slice();
}

/** The operands of a tuple, and its `}`. */
export function parseOperands(p: Parser): (Metadata | null)[] {
  const operands: (Metadata | null)[] = [];
  if (p.accept(Token.CloseBrace)) return operands;
  do appendOperand(p, operands);
  while (p.accept(Token.Comma));
  p.expect(Token.CloseBrace);
  return operands;
}

/** Reads `null` or metadata onto the end of `fields`. It appends, since a constant may have to be read again later. */
export function appendOperand(p: Parser, fields: MetadataField[]): void {
  if (p.token === Token.MetadataNumber || p.token === Token.MetadataName || p.token === Token.Bang) {
    fields.push(parseNodeOrString(p));
  } else if (p.acceptKeyword('null')) {
    fields.push(null);
  } else {
    appendConstant(p, fields);
  }
}

function appendConstant(p: Parser, fields: MetadataField[]): void {
  if (p.keyword === 'metadata') p.fail(OLD_METADATA);
  if (!startsType(p)) p.fail('expected a metadata operand');
  const index = fields.length;
  const type = parseValueType(p);
  parseDeferrable(
    p,
    () => parseConstant(p, type),
    (constant) => (fields[index] = ValueAsMetadata.of(constant)),
  );
}

function parseNodeOrString(p: Parser): Metadata {
  if (!p.accept(Token.Bang)) return parseNode(p);
  return p.token === Token.String ? metadataString(p.expectString()) : parseInlineNode(p);
}

/** Metadata as an argument of a call or of a debug record. Only there may it name a local value. */
export function parseMetadataArgument(p: Parser): Metadata {
  if (p.token === Token.MetadataNumber || p.token === Token.MetadataName || p.token === Token.Bang) {
    return parseNodeOrString(p);
  }
  if (p.keyword === 'metadata' || !startsType(p)) p.fail('expected metadata');
  return ValueAsMetadata.of(parseValue(p, parseValueType(p)));
}

/** `!kind !3`, appended after `last`. The current token is its `!kind`. */
export function parseAttachment(p: Parser, last: Attachment | null): Attachment {
  if (p.token !== Token.MetadataName) p.fail("expected metadata, such as '!dbg', after the comma");
  const kind = p.word.text;
  p.next();
  const attachment = new Attachment(kind, parseNode(p), null);
  if (last !== null) last.next = attachment;
  return attachment;
}
