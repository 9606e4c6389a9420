/** Reads a block of metadata, the module's or a body's. */
import { isConstant, isGlobal, type Metadata, ValueAsMetadata } from '@gpuir/ir-core';
import { Attachment, byteStringOf, INLINE_NODE, type MetadataNode } from '@gpuir/ir-core/internal';
import { BitCursor } from '../../bitstream/bit-cursor.js';
import { type Block, END_BLOCK } from '../../bitstream/bitstream.js';
import { MetadataCode } from '../../records/record-codes.js';
import type { ModuleContext } from '../module/module-context.js';

export function readMetadata(context: ModuleContext, block: Block, isLocal: boolean): void {
  const { stream, record, metadata } = context;
  const start = metadata.count;
  stream.enter(block);
  for (let code; (code = stream.nextRecord()) !== END_BLOCK;) {
    if (
      isLocal &&
      (code === MetadataCode.Name || code === MetadataCode.Kind || code === MetadataCode.GlobalAttachments)
    ) {
      throw record.error("a function's metadata has a record that belongs to the module");
    }
    readRecord(context, code);
  }
  metadata.finishBlock(start);
}

/** The rest of the record, as pairs of a kind and a node, after those of `first`. */
export function readAttachments(context: ModuleContext, first: Attachment | null): Attachment | null {
  const { record } = context;
  const pairs: [string, MetadataNode][] = [];
  for (let each = first; each !== null; each = each.next) pairs.push([each.kind, each.node]);
  context.allocate(32 * pairs.length);
  while (record.remaining > 0) {
    const id = record.next();
    const kind = context.original.metadataKinds.get(id);
    if (kind === undefined) throw record.error(`metadata kind ${id >>> 0} is not defined`);
    pairs.push([kind, context.metadata.node(record.next())]);
  }
  return pairs.reduceRight<Attachment | null>((next, [kind, node]) => new Attachment(kind, node, next), null);
}

function readRecord(context: ModuleContext, code: number): void {
  const { record, metadata } = context;
  switch (code) {
    case MetadataCode.String:
      return metadata.add(record.nextString());
    case MetadataCode.Strings:
      return readStrings(context);
    case MetadataCode.Value:
      return readValue(context);
    case MetadataCode.Tuple:
    case MetadataCode.DistinctTuple: {
      const operands = new Array<Metadata | null>(record.length);
      for (let i = 0; i < operands.length; i++) operands[i] = requireGlobal(context, metadata.orNull(record.next()));
      return void metadata.define('', code === MetadataCode.DistinctTuple, null, operands);
    }
    case MetadataCode.ArgumentList:
      return readArgumentList(context);
    case MetadataCode.Location:
      return context.locations.define();
    case MetadataCode.Expression:
      return context.debugNodes.readExpression();
    case MetadataCode.Name:
      return readNamedNodes(context);
    case MetadataCode.Kind:
      return void context.original.metadataKinds.set(record.next(), record.nextString());
    case MetadataCode.GlobalAttachments: {
      const global = context.values.defined(record.next());
      if (!isGlobal(global)) throw record.error('a constant cannot have attachments');
      return void (global._attachments = readAttachments(context, global._attachments));
    }
    case MetadataCode.IndexOffset:
    case MetadataCode.Index:
      return;
    case MetadataCode.TypedTuple:
    case MetadataCode.TypedLocalTuple:
      throw record.error('this metadata is from before LLVM 3.6, and only 3.7 and later can be read');
    default:
      return context.debugNodes.readNode(code);
  }
}

/** The blob has the lengths as a bitstream of its own, and then the characters. */
function readStrings({ record, metadata }: ModuleContext): void {
  const count = record.next() >>> 0;
  const start = record.next() >>> 0;
  const { blob } = record;
  if (blob === null || start > blob.length || 6 * count > 8 * start) throw record.error('these strings are malformed');
  const lengths = new BitCursor(blob.subarray(0, start), record);
  const characters = byteStringOf(blob, start);
  for (let i = 0, at = 0; i < count; i++) {
    const end = at + lengths.vbr(6);
    if (end > characters.length) throw record.error('a string runs past the end of its record');
    metadata.add(characters.slice(at, end));
    at = end;
  }
}

function readValue(context: ModuleContext): void {
  const { record, values } = context;
  const mentions = context.structMentions;
  const type = context.nextType();
  const value = values.ofType(record.next(), type);
  record.finish('a metadata value');
  if (value.kind === 'asm') throw record.error('inline assembly cannot be metadata');
  if (!isConstant(value) && context.metadata.isNextAwaited) throw record.error('a node cannot name a local value');
  const mayHaveStruct = context.structMentions > mentions || value.kind === 'aggregate' || value.kind === 'expression';
  if (mayHaveStruct && isConstant(value) && !isGlobal(value)) context.metadataHasStructs = true;
  context.metadata.add(ValueAsMetadata.of(value));
}

function requireGlobal({ record }: ModuleContext, operand: Metadata | null): Metadata | null {
  if (operand?.kind === 'value' && !isConstant(operand.value)) throw record.error('a node cannot name a local value');
  return operand;
}

function readArgumentList({ record, metadata }: ModuleContext): void {
  const operands = Array.from({ length: record.length }, () => metadata.defined(record.next()));
  if (operands.some((operand) => operand.kind !== 'value')) throw record.error('a DIArgList holds only values');
  metadata.define('DIArgList', false, null, operands)._id = INLINE_NODE;
}

function readNamedNodes({ stream, record, metadata, module }: ModuleContext): void {
  const name = record.nextString();
  if (name === '' || stream.nextRecord() !== MetadataCode.NamedNodes)
    throw record.error('this named metadata is malformed');
  const nodes = (module._namedMetadata.get(name) ?? []) as MetadataNode[];
  while (record.remaining > 0) {
    const node = metadata.defined(record.next());
    if (node.kind !== 'node') throw record.error(`!${name} holds only nodes`);
    nodes.push(node);
  }
  module._namedMetadata.set(name, nodes);
}
