/** Numbers and writes attributes: groups, each for one place, and the lists of groups that functions and calls name. */
import type { Attribute, AttributeList, AttributePlace, AttributeSet } from '@gpuir/ir-core';
import { ATTRIBUTES, reportAttributeSet } from '@gpuir/ir-core/internal';
import type { BitstreamWriter } from '../../bitstream/bitstream-writer.js';
import { Fields } from '../../bitstream/fields.js';
import { AttributeKind, AttributePosition, packAttribute } from '../../records/attribute-fields.js';
import { BlockId } from '../../records/block-ids.js';
import { AttributeCode } from '../../records/record-codes.js';
import type { Target } from '../target.js';
import { Unwritable } from '../unwritable.js';
import { addRange } from '../values/numbers.js';
import type { TypeNumbers } from './type-numbers.js';

interface Group {
  readonly number: number;
  readonly low: Int32Array;
  readonly high: Int32Array;
}

export class AttributeNumbers {
  /** Both are keyed by their content, since equal sets need not be one object. */
  private readonly groups = new Map<string, Group>();
  private readonly lists = new Map<string, { readonly number: number; readonly groups: readonly number[] }>();
  /** For each set that has been met: its group's number, by position. */
  private readonly known = new Map<AttributeSet, Map<number, number>>();
  private readonly fields = new Fields();

  constructor(
    private readonly target: Target,
    private readonly types: TypeNumbers,
  ) {}

  /** The list's number, which is 0 if it is empty. */
  add({ fn, result, parameters }: AttributeList): number {
    const groups = [
      this.addGroup(result, AttributePosition.Result, 'result'),
      ...parameters.map((set, index) => this.addGroup(set, index + 1, 'parameter')),
      this.addGroup(fn, AttributePosition.Function, 'function'),
    ].filter((number) => number !== 0);
    if (groups.length === 0) return 0;
    const key = groups.join();
    if (!this.lists.has(key)) this.lists.set(key, { number: this.lists.size + 1, groups });
    return this.lists.get(key)!.number;
  }

  write(stream: BitstreamWriter): void {
    if (this.lists.size === 0) return;
    stream.enter(BlockId.AttributeGroups, 3);
    for (const { number, low, high } of this.groups.values()) {
      stream.fields.add(number);
      low.forEach((field, i) => stream.fields.add(field, high[i]));
      stream.record(AttributeCode.Group);
    }
    stream.leave();
    stream.enter(BlockId.AttributeLists, 3);
    for (const { groups } of this.lists.values()) {
      stream.fields.addAll(groups);
      stream.record(AttributeCode.List);
    }
    stream.leave();
  }

  private addGroup(set: AttributeSet, position: number, place: AttributePlace): number {
    if (set._entries.length === 0) return 0;
    let byPosition = this.known.get(set);
    if (byPosition === undefined) this.known.set(set, (byPosition = new Map()));
    let number = byPosition.get(position);
    if (number === undefined) byPosition.set(position, (number = this.encodeGroup(set, position, place)));
    return number;
  }

  private encodeGroup(set: AttributeSet, position: number, place: AttributePlace): number {
    const { fields } = this;
    reportAttributeSet(set, place, this.target.require);
    fields.length = 0;
    fields.add(position);
    for (const attribute of set.all()) this.encode(attribute);
    if (fields.length === 1) return 0;
    const [low, high] = [fields.low.slice(0, fields.length), fields.high.slice(0, fields.length)];
    const key = `${low} ${high}`;
    if (!this.groups.has(key)) this.groups.set(key, { number: this.groups.size + 1, low, high });
    return this.groups.get(key)!.number;
  }

  private encode(attribute: Attribute): void {
    const { fields } = this;
    if (attribute.form === 'string') {
      const { name, value } = attribute;
      if (`${name}${value}`.includes('\0')) throw new Unwritable('a string attribute cannot hold a zero byte');
      fields.add(value === '' ? AttributeKind.Key : AttributeKind.KeyAndValue).addString(`${name}\0`);
      if (value !== '') fields.addString(`${value}\0`);
      return;
    }
    const code = ATTRIBUTES.get(attribute.name)?.code;
    if (code === undefined || attribute.form === 'list') {
      throw new Unwritable(`the attribute ${attribute.name} has no known number`);
    }
    if (attribute.form === 'flag') {
      fields.addAll([AttributeKind.Flag, code]);
    } else if (attribute.form === 'type') {
      fields.addAll([AttributeKind.Type, code, this.types.add(attribute.type)]);
    } else if (attribute.form === 'range') {
      addRange(fields.addAll([AttributeKind.Range, code, attribute.bits]), attribute, attribute.bits);
    } else if (attribute.form === 'initializes') {
      fields.addAll([AttributeKind.Ranges, code, attribute.intervals.length, 64]);
      for (const interval of attribute.intervals) addRange(fields, interval, 64);
    } else {
      const value = attribute.form === 'integer' ? attribute.value : packAttribute(attribute, this.target.release);
      fields.addAll([AttributeKind.Integer, code]).addBig(value);
    }
  }
}
