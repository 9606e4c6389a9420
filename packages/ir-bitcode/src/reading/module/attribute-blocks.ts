/** Reads attributes: groups, each for one place, and the lists of groups that functions and calls name. */
import { type Attribute, AttributeList, AttributeSet, type Interval } from '@gpuir/ir-core';
import { AttributeGroup, ATTRIBUTES } from '@gpuir/ir-core/internal';
import { type Block, END_BLOCK } from '../../bitstream/bitstream.js';
import { lazily } from '../../records/name-tables.js';
import type { BitRecord } from '../../bitstream/record.js';
import { readRange } from '../values/numbers.js';
import { unpackAttribute } from './packed-attributes.js';
import type { ModuleContext } from './module-context.js';

const attributeNames = lazily(() => {
  const names: string[] = [];
  for (const [name, { code }] of ATTRIBUTES) names[code] = name;
  return names;
});

const Code = { List: 2, Group: 3 } as const;
const Kind = { Flag: 0, Integer: 1, Key: 3, KeyAndValue: 4, NoType: 5, Type: 6, Range: 7, Ranges: 8 } as const;
/** Any other place is one more than the index of a parameter. */
const Place = { Function: -1, Result: 0 } as const;

export type AttributeGroups = Map<number, { readonly place: number; readonly set: AttributeSet }>;

export function readAttributeGroups(context: ModuleContext, block: Block, groups: AttributeGroups): void {
  const { stream, record } = context;
  stream.enter(block);
  for (let code; (code = stream.nextRecord()) !== END_BLOCK;) {
    if (code !== Code.Group) throw record.unknown(`attribute group record ${code}`);
    const id = record.next();
    const place = record.next();
    const items: Attribute[] = [];
    while (record.remaining > 0) items.push(readAttribute(context));
    const isNumbered = place === Place.Function && items.length > 0;
    const entries = isNumbered ? [Object.assign(new AttributeGroup(), { items })] : items;
    groups.set(id, { place, set: AttributeSet._from(entries) });
  }
}

export function readAttributeLists(context: ModuleContext, block: Block, groups: AttributeGroups): void {
  const { stream, record } = context;
  stream.enter(block);
  for (let code; (code = stream.nextRecord()) !== END_BLOCK;) {
    if (code !== Code.List) throw record.unknown(`attribute record ${code}`);
    const sets = new Map<number, AttributeSet>();
    let length = 0;
    while (record.remaining > 0) {
      const id = record.next();
      const group = groups.get(id);
      if (group === undefined) throw record.error(`attribute group ${id >>> 0} is not defined`);
      if (sets.has(group.place)) throw record.error('an attribute list has two groups for one place');
      sets.set(group.place, group.set);
      if (group.place !== Place.Function) length = Math.max(length, group.place >>> 0);
    }
    context.allocate(8 * length);
    const parameters = Array.from({ length }, (_, index) => sets.get(index + 1) ?? AttributeSet.empty);
    context.attributeLists.push(new AttributeList(sets.get(Place.Function), sets.get(Place.Result), parameters));
  }
}

function readAttribute(context: ModuleContext): Attribute {
  const { record } = context;
  const kind = record.next();
  if (kind === Kind.Key || kind === Kind.KeyAndValue) {
    return { form: 'string', name: nextCString(record), value: kind === Kind.Key ? '' : nextCString(record) };
  }
  const name = record.nextIn(attributeNames(), 'attribute');
  switch (kind) {
    case Kind.Flag:
    case Kind.NoType:
      return { form: 'flag', name };
    case Kind.Integer:
      return unpackAttribute(context, name, record.nextBig());
    case Kind.Type:
      return { form: 'type', name, type: context.nextType() };
    case Kind.Range: {
      const bits = record.next();
      if (name !== 'range') throw record.unknown(`a range for attribute '${name}'`);
      return { form: name, name, bits, ...readRange(record, bits) };
    }
    case Kind.Ranges: {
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
