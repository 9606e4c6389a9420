/** Moves a body into a function of another module, changing its instructions where they stand. */
import type { AttributeList } from '../attributes/attribute-set.js';
import * as Form from '../instructions/form.js';
import type { AtomicDetail, CallDetail } from '../instructions/instruction-details.js';
import type { CallSite, Instruction } from '../instructions/instruction-views.js';
import { Attachment } from '../metadata/attachments.js';
import { listRecords } from '../metadata/debug-record.js';
import type { Metadata, MetadataNode } from '../metadata/metadata.js';
import { supports } from '../releases/dialect.js';
import { FEATURES } from '../releases/features.js';
import type { Type } from '../types/type.js';
import type { Value } from '../values/value.js';
import type { IrFunction } from './function.js';

/** Says what the parts of a body become in the module that adopts it. */
export interface BodyTranslation {
  /** These three are asked first, while the whole body is as it was. */
  typeOf(instruction: Instruction): Type;
  secondTypeOf(instruction: Instruction, written: Type): Type;
  attributesOf(call: CallSite): AttributeList;
  /** Asked of each operand that is neither an instruction nor a block, once all instructions have their new types. */
  operand(operand: Value, user: Instruction): Value;
  /** Null drops the attachment or the debug record. */
  metadata(metadata: Metadata): Metadata | null;
}

/** The blocks must have been handed to `fn` already, and its use lists must not be built. */
export function translateBody(fn: IrFunction, changes: readonly unknown[], translation: BodyTranslation): void {
  const { types, dialect } = fn.module;
  let next = 0;
  for (let block = fn._firstBlock; block !== null; block = block._next) {
    (block as { type: Type }).type = types.label;
    block._parent = fn;
    block._firstUse = null;
    for (let each = block._first; each !== null; each = each._next) {
      (each as { type: Type }).type = changes[next++] as Type;
      if (each._secondType !== null) each._secondType = changes[next++] as Type;
      if (each._info.form === Form.Call) each._detail = changes[next++] as CallDetail;
      else if ((each._detail as AtomicDetail | null)?.syncScope === 'singlethread') {
        each._detail = {
          ...(each._detail as AtomicDetail),
          scopeIsKeyword: !supports(dialect, FEATURES.namedSyncScopes),
        };
      }
      each._firstUse = each._operandUses = null;
    }
  }
  for (let block = fn._firstBlock; block !== null; block = block._next) {
    for (let each = block._first; each !== null; each = each._next) translateOperands(each, translation);
  }
}

/** The new types and call details of a body's instructions, in the order in which `translateBody` takes them. */
export function changesTo(fn: IrFunction, translation: BodyTranslation): unknown[] {
  const changes: unknown[] = [];
  for (let block = fn._firstBlock; block !== null; block = block._next) {
    for (let each = block._first; each !== null; each = each._next) {
      changes.push(translation.typeOf(each));
      if (each._secondType !== null) changes.push(translation.secondTypeOf(each, each._secondType));
      if (each._info.form !== Form.Call) continue;
      const { callingConvention, argumentCount, bundles } = each._detail as CallDetail;
      const attributes = translation.attributesOf(each as CallSite);
      changes.push({ callingConvention, attributes, argumentCount, bundles } satisfies CallDetail);
    }
  }
  return changes;
}

function translateOperands(instruction: Instruction, translation: BodyTranslation): void {
  for (let i = 0; i < instruction._operandCount; i++) {
    const operand = instruction._operand(i);
    const { kind } = operand;
    if (kind !== 'instruction' && kind !== 'block')
      instruction._storeOperand(i, translation.operand(operand, instruction));
  }
  instruction._attachments = translateAttachments(instruction._attachments, translation);
  if (instruction._records === null) return;
  for (const record of listRecords(instruction._records)) {
    const operands = record.operands.map((operand) => translation.metadata(operand));
    if (operands.includes(null)) record._erased = true;
    else (record as { operands: readonly unknown[] }).operands = operands;
  }
}

function translateAttachments(first: Attachment | null, translation: BodyTranslation): Attachment | null {
  let head: Attachment | null = null;
  let last: Attachment | null = null;
  for (let each = first; each !== null; each = each.next) {
    const node = translation.metadata(each.node);
    if (node === null) continue;
    const copy = new Attachment(each.kind, node as MetadataNode, null);
    if (last === null) head = copy;
    else last.next = copy;
    last = copy;
  }
  return head;
}
