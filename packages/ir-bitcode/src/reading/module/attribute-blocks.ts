/** Reads attributes: groups, each for one place, and the lists of groups that functions and calls name. */
import { type Attribute, AttributeList, AttributeSet, type Interval } from '@gpuir/ir-core';
import { AttributeGroup, ATTRIBUTES } from '@gpuir/ir-core/internal';
import { type Block, END_BLOCK } from '../../bitstream/bitstream.js';
import type { BitRecord } from '../../bitstream/record.js';
import { AttributeKind, AttributePosition } from '../../records/attribute-fields.js';
import { AttributeCode } from '../../records/record-codes.js';
import { readRange } from '../values/numbers.js';
import { unpackAttribute } from './packed-attributes.js';
import type { ModuleContext } from './module-context.js';

/** By code. */
const ATTRIBUTE_NAMES: string[] = [];
for (const [name, { code }] of ATTRIBUTES) ATTRIBUTE_NAMES[code] = name;

export type AttributeGroups = Map<number, { readonly place: number; readonly set: AttributeSet }>;

export function readAttributeGroups(context: ModuleContext, block: Block, groups: AttributeGroups): void {
  const { stream, record } = context;
  stream.enter(block);
  for (let code; (code = stream.nextRecord()) !== END_BLOCK;) {
    if (code !== AttributeCode.Group) throw record.unknown(`attribute group record ${code}`);
    const id = record.next();
    const place = record.next();
    const items: Attribute[] = [];
    while (record.remaining > 0) items.push(readAttribute(context));
    const isNumbered = place === AttributePosition.Function && items.length > 0;
    const entries = isNumbered ? [Object.assign(new AttributeGroup(), { items })] : items;
    groups.set(id, { place, set: AttributeSet._from(entries) });
  }
}

export function readAttributeLists(context: ModuleContext, block: Block, groups: AttributeGroups): void {
  const { stream, record } = context;
  stream.enter(block);
  for (let code; (code = stream.nextRecord()) !== END_BLOCK;) {
    if (code !== AttributeCode.List) throw record.unknown(`attribute record ${code}`);
    const sets = new Map<number, AttributeSet>();
    let length = 0;
    while (record.remaining > 0) {
      const id = record.next();
      const group = groups.get(id);
      if (group === undefined) throw record.error(`attribute group ${id >>> 0} is not defined`);
      if (sets.has(group.place)) throw record.error('an attribute list has two groups for one place');
      sets.set(group.place, group.set);
      if (group.place !== AttributePosition.Function) length = Math.max(length, group.place >>> 0);
    }
    context.allocate(8 * length);
    const parameters = Array.from({ length }, (_, index) => sets.get(index + 1) ?? AttributeSet.empty);
    context.attributeLists.push(
      new AttributeList(sets.get(AttributePosition.Function), sets.get(AttributePosition.Result), parameters),
    );
  }
}

function readAttribute(context: ModuleContext): Attribute {
  const { record } = context;
  const kind = record.next();
  if (kind === AttributeKind.Key || kind === AttributeKind.KeyAndValue) {
    return { form: 'string', name: nextCString(record), value: kind === AttributeKind.Key ? '' : nextCString(record) };
  }
  const name = record.nextIn(ATTRIBUTE_NAMES, 'attribute');
  switch (kind) {
    case AttributeKind.Flag:
    case AttributeKind.NoType:
      return { form: 'flag', name };
    case AttributeKind.Integer:
      return unpackAttribute(context, name, record.nextBig());
    case AttributeKind.Type:
      return { form: 'type', name, type: context.nextType() };
    case AttributeKind.Range: {
      const bits = record.next();
      if (name !== 'range') throw record.unknown(`a range for attribute '${name}'`);
      return { form: name, name, bits, ...readRange(record, bits) };
    }
    case AttributeKind.Ranges: {
      const count = record.next() >>> 0;
      const bits = record.next();
      if (name !== 'initializes') throw record.unknown(`ranges for attribute '${name}'`);
      const intervals: Interval[] = [];
      while (intervals.length < count) intervals.push(readRange(record, bits));
      return { form: name, name, intervals };
    }
    default:
      throw record.unknown(`kind ${kind} of attribute '${name}'`);
  }
}

function nextCString(record: BitRecord): string {
  let length = 0;
  while (record.at(record.cursor + length) !== 0) length++;
  const text = record.nextString(length);
  record.next();
  return text;
}
