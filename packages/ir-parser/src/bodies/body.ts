/** A function's body: its blocks, and what surrounds each instruction. */
import type { IrFunction, Metadata } from '@gpuir/ir-core';
import {
  type Attachment,
  type BasicBlock,
  byteStringOf,
  DEBUG_RECORD_OPERANDS,
  DebugRecord,
  type InstructionNode,
  joinRecords,
} from '@gpuir/ir-core/internal';
import { Token } from '../lexing/token.js';
import type { Parser } from '../parser.js';
import { parseAttachment, parseMetadataArgument } from '../syntax/metadata.js';
import { parseInstruction } from './instructions.js';
import type { LocalKey } from './local-scope.js';
import { parseUseListOrder, requireUseCount } from './use-list-orders.js';

/** Reads the body whose `{` is at `fn._bodyOffset`, and leaves its `}` as the current token. */
export function parseBody(p: Parser, fn: IrFunction): void {
  p.typeDepth = p.valueDepth = 0;
  p.tookComma = false;
  p.scope.enter(fn);
  try {
    p.seek(fn._bodyOffset + 1);
    if (p.token === Token.CloseBrace) p.fail('a body needs at least one block');
    const firstNumber = p.scope.nextNumber;
    do parseBlock(p, fn);
    while (!p.at(Token.CloseBrace) && p.keyword !== 'uselistorder');
    const orders = [];
    while (p.keyword === 'uselistorder') orders.push(parseUseListOrder(p));
    if (!p.at(Token.CloseBrace)) p.fail("expected '}'");
    p.scope.requireAllDefined();
    for (const order of orders) requireUseCount(p, order);
    if (orders.length > 0) fn._useListOrders = orders;
    // The entry's number is never printed, so a gap before it cannot be kept. Nor can any with typed pointers.
    fn._numbered = fn._keepsNumbers =
      fn._firstBlock!._slot <= firstNumber && (!p.scope.hasGap || fn.module.dialect.opaquePointers);
  } finally {
    p.scope.leave();
  }
}

function parseBlock(p: Parser, fn: IrFunction): void {
  const isLabelled = p.token === Token.Label || p.token === Token.LabelNumber;
  const block = p.scope.defineBlock(labelKey(p), p.start);
  fn._linkBlock(block, null);
  if (isLabelled) p.next();
  while (!parseLine(p, block)._info.terminator);
}

function labelKey(p: Parser): LocalKey {
  if (p.token === Token.LabelNumber) return p.findings.hasNumberedLabel ? p.number : digitsAsName(p);
  return p.token === Token.Label && p.word.text !== '' ? p.word : p.scope.nextNumber;
}

/** The digits as they are written, since `07` and `7` are different names. */
function digitsAsName(p: Parser): LocalKey {
  return p.words.named(byteStringOf(p.bytes, p.start, p.position - 1));
}

function parseLine(p: Parser, block: BasicBlock): InstructionNode {
  const records = p.token === Token.DebugRecord ? parseDebugRecords(p) : null;
  const position = p.start;
  const replayed = p.shapes?.replay() ?? null;
  const key = replayed === null ? parseResultName(p) : p.shapes!.key;
  let instruction = replayed ?? parseInstruction(p);
  instruction._position = position;
  instruction._records = records;
  if (replayed === null && (p.tookComma || p.accept(Token.Comma))) instruction._attachments = parseAttachments(p);
  if (instruction.type.kind !== 'void') instruction = p.scope.defineInstruction(key ?? p.scope.nextNumber, instruction);
  else if (key !== null) p.fail('an instruction without a result cannot have a name', position);
  block._append(instruction);
  p.shapes?.learn(instruction);
  return instruction;
}

function parseResultName(p: Parser): LocalKey | null {
  if (p.token !== Token.LocalNumber && p.token !== Token.LocalName) return null;
  const key = p.token === Token.LocalNumber ? p.number : p.word.text === '' ? null : p.word;
  p.next();
  p.expect(Token.Equals);
  return key;
}

function parseAttachments(p: Parser): Attachment {
  p.tookComma = false;
  const first = parseAttachment(p, null);
  let last = first;
  while (p.accept(Token.Comma)) last = parseAttachment(p, last);
  return first;
}

function parseDebugRecords(p: Parser): DebugRecord | null {
  let records: DebugRecord | null = null;
  while (p.token === Token.DebugRecord) {
    const position = p.start;
    const kind = p.word.text.slice('dbg_'.length);
    const count = p.word.text.startsWith('dbg_') ? DEBUG_RECORD_OPERANDS.get(kind) : undefined;
    if (count === undefined) p.fail(`unknown debug record '#${p.word.text}'`);
    const operands: Metadata[] = [];
    p.next();
    for (let i = 0; i < count; i++) {
      p.expect(i === 0 ? Token.OpenParen : Token.Comma);
      operands.push(parseMetadataArgument(p));
    }
    p.expect(Token.CloseParen);
    const record = new DebugRecord(kind, operands);
    record._position = position;
    records = joinRecords(records, record);
  }
  return records;
}
