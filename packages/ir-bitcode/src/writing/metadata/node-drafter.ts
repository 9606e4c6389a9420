/** Drafts the record of a metadata node, in the layout that the release has for it. */
import { type Metadata, type MetadataField, type MetadataNode, releasesOf } from '@gpuir/ir-core';
import { debugNodeInfo } from '@gpuir/ir-core/internal';
import { type DebugLayout, debugLayouts, type FieldLayout, fieldsOf } from '../../records/debug-layouts.js';
import { MetadataCode } from '../../records/record-codes.js';
import { fieldsStoredFirst } from '../../records/stored-order.js';
import { type Draft, Mode, Space } from '../draft.js';
import type { Target } from '../target.js';
import { Unwritable } from '../unwritable.js';
import {
  addRatio,
  FIELD_WRITERS,
  type FieldWriter,
  FORMER_SUBPROGRAM_FLAGS,
  numberOf,
  type Slot,
  subprogramFlagsOf,
} from './debug-fields.js';
import { addLocationEnd, locationOf } from './locations.js';

/** How to write the nodes of one name that have one list of fields. */
interface Plan {
  readonly code: number;
  /** The record of a node that has no fields. */
  readonly defaults: readonly Slot[];
  /** For each field of the node. */
  readonly fields: readonly { readonly name: string; readonly index: number; readonly write: FieldWriter }[];
  /** Where `spFlags` goes, if it is to be made of the fields that it replaced. */
  readonly formerFlagsIndex: number | undefined;
  /** The slots that DXC follows before the rest. */
  readonly followedFirst: readonly number[];
}

export class NodeDrafter {
  /** By the list of field names, which nodes mostly share, and then by the node's name. */
  private readonly plans = new Map<readonly string[], Map<string, Plan>>();
  private readonly plansByText = new Map<string, Plan>();
  private named: number[] = [];

  constructor(
    private readonly target: Target,
    private readonly draft: Draft,
    private readonly keyOf: (metadata: Metadata | string) => number,
  ) {}

  /** Returns the keys of what it names, in the order in which to follow them. */
  draftNode(node: MetadataNode): readonly number[] {
    this.named = [];
    this.draft.end(this.addFields(node));
    return this.named;
  }

  /** Returns the code. */
  private addFields(node: MetadataNode): number {
    const { draft, target } = this;
    switch (node._name) {
      case '':
        for (const operand of node.operands) this.add(operand);
        return node._distinct ? MetadataCode.DistinctTuple : MetadataCode.Tuple;
      case 'DIExpression':
        draft.number(Number(node._distinct) | ((target.release >= 5 ? 3 : target.release >= 4 ? 1 : 0) << 1));
        for (const field of node._fields) draft.big(numberOf(field));
        return MetadataCode.Expression;
      case 'DILocation': {
        const location = locationOf(node, target);
        for (const slot of [Number(node._distinct), location.line, location.column]) this.add(slot);
        this.add(location.scope, Mode.Absolute);
        this.add(location.inlinedAt);
        addLocationEnd(draft, location);
        return MetadataCode.Location;
      }
      case 'DIArgList':
        throw new Unwritable('a DIArgList can stand only in a function');
      default:
        return this.addDebugFields(node);
    }
  }

  private addDebugFields(node: MetadataNode): number {
    const { code, defaults, fields, formerFlagsIndex, followedFirst } = this.planFor(node);
    const slots = defaults.slice();
    const record = { target: this.target, node, slots };
    if (node._distinct) slots[0] = Number(slots[0]) | 1;
    for (let i = 0; i < fields.length; i++) fields[i].write(record, fields[i].index, node._fields[i], fields[i].name);
    if (formerFlagsIndex !== undefined) slots[formerFlagsIndex] = subprogramFlagsOf(node);
    if (node._name === 'DIFixedPointType') addRatio(record);
    for (const index of followedFirst) if (slots[index]) this.named.push(this.keyOf(slots[index] as Metadata | string));
    for (const slot of slots) this.add(slot);
    return code;
  }

  private add(slot: Slot, mode: number = Mode.PlusOne): void {
    if (slot === null) return this.draft.number(0);
    if (typeof slot === 'number' || typeof slot === 'bigint') return this.draft.big(slot);
    const key = this.keyOf(slot);
    this.named.push(key);
    this.draft.reference(Space.Metadata, key, mode);
  }

  private planFor({ _name: name, fieldNames: names }: MetadataNode): Plan {
    let byName = this.plans.get(names);
    if (byName === undefined) this.plans.set(names, (byName = new Map()));
    let plan = byName.get(name);
    if (plan !== undefined) return plan;
    const text = `${name} ${names}`;
    plan = this.plansByText.get(text) ?? this.makePlan(name, names);
    this.plansByText.set(text, plan);
    byName.set(name, plan);
    return plan;
  }

  private makePlan(node: string, names: readonly string[]): Plan {
    const { target } = this;
    target.require(node, releasesOf.debugNode(node));
    const layout = debugLayouts().find(
      (each) => each.node === node && each.forms[0][0] <= target.release && (!each.needs || names.includes(each.needs)),
    );
    if (layout === undefined) throw new Unwritable(`!${node} has no known record`);
    const places = new Map(fieldsOf(layout));
    const [, length, version = 0] = layout.forms.filter(([release]) => release <= target.release).at(-1)!;
    const defaults = new Array<Slot>(length).fill(0).fill(version, 0, 1);
    for (const [name, { index, absent, coding }] of places) {
      if (index < length && absent !== undefined) defaults[index] = absent;
      if (index < length && coding === 'optionalString' && !names.includes(name)) defaults.length = index;
    }
    const fields = names.map((name) => {
      const place = places.get(name);
      return { name, index: place?.index ?? -1, write: this.writerOf(layout, length, name, place) };
    });
    const formerFlagsIndex = names.includes('spFlags') ? undefined : places.get('spFlags')?.index;
    const first = target.isOldest ? (fieldsStoredFirst(node, target.release) ?? []) : [];
    const followedFirst = first.flatMap((name) => (places.get(name)?.coding ? [] : (places.get(name)?.index ?? [])));
    return { code: layout.code, defaults, fields, formerFlagsIndex, followedFirst };
  }

  private writerOf(layout: DebugLayout, length: number, name: string, place: FieldLayout | undefined): FieldWriter {
    const { target } = this;
    const { node, forms, isOpen } = layout;
    const kind = debugNodeInfo(node)!.fields!.get(name)?.kind;
    const what = `field '${name}' of ${node}`;
    if (kind === undefined) throw new Unwritable(`${what} has no known place`);
    if (place !== undefined && (place.index < length || isOpen)) return FIELD_WRITERS[place.coding ?? kind];
    if ('spFlags' in layout.fields && name in FORMER_SUBPROGRAM_FLAGS) return () => {};
    return (_record, _index, field) => {
      if (saysNothing(field, place)) return;
      target.require(what, releasesOf.debugField(node, name));
      target.requireSince(forms.find(([, each]) => place && place.index < each)?.[0] ?? 0, `record for ${what}`);
      throw new Unwritable(`${what} has no place in the records of LLVM ${target.release}`);
    };
  }
}

/** Whether leaving the field out would mean the same. */
function saysNothing(field: MetadataField, place: FieldLayout | undefined): boolean {
  if (place?.coding === 'plusOne') return false;
  return place?.absent === undefined ? !field : Number(field) === place.absent;
}
