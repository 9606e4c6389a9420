/**
 * Makes `DILocation`s. An instruction's location is spelled out in its own record rather than numbered, so equal
 * ones are interned here, with each other and with those that are numbered.
 */
import type { Metadata, MetadataField, Module } from '@gpuir/ir-core';
import { MetadataNode } from '@gpuir/ir-core/internal';
import type { BitRecord } from '../../bitstream/record.js';
import type { MetadataTable } from './metadata-table.js';

const FIELD_NAMES = ['line', 'column', 'scope', 'inlinedAt', 'isImplicitCode', 'atomGroup', 'atomRank'];

type ByPosition = Map<number | string, MetadataNode>;

export class Locations {
  private readonly known = new Map<Metadata | null, Map<Metadata, ByPosition>>();
  /** By the set of fields that are present, as bits. */
  private readonly fieldNames: string[][] = [];

  constructor(
    private readonly module: Module,
    private readonly record: BitRecord,
    private readonly table: MetadataTable,
  ) {}

  /** From a record of a metadata block, which becomes its next entry. */
  define(): void {
    const { record, table } = this;
    const distinct = record.next() !== 0;
    const fields = this.readFields(0);
    const known = distinct ? undefined : this.byPosition(fields);
    const key = keyOf(fields);
    const equal = known?.get(key);
    if (equal !== undefined && !table.isNextAwaited) return table.add(equal);
    const node = table.define('DILocation', distinct, this.namesOf(fields), fields.filter(isPresent));
    if (equal === undefined) known?.set(key, node);
  }

  /** From the record that follows an instruction. Undefined if it has no scope, which stands for no location. */
  read(): MetadataNode | undefined {
    if (this.record.at(2) === 0) return undefined;
    const fields = this.readFields(1);
    this.table.requireAllDefined();
    const known = this.byPosition(fields);
    const key = keyOf(fields);
    let node = known.get(key);
    if (node === undefined) {
      node = new MetadataNode(this.module, 'DILocation', false, this.namesOf(fields), fields.filter(isPresent));
      known.set(key, node);
    }
    return node;
  }

  /** In the order of `FIELD_NAMES`, with undefined for what the text leaves out. */
  private readFields(scopeBias: number): (MetadataField | undefined)[] {
    const { record, table } = this;
    const fields = [
      record.next() >>> 0,
      record.next() >>> 0 || undefined,
      table.get(record.next() - scopeBias),
      table.orNull(record.next()) ?? undefined,
      record.optional() !== 0 || undefined,
      record.isWide(record.cursor) ? record.nextBig() : record.optional() >>> 0 || undefined,
      record.optional() >>> 0 || undefined,
    ];
    record.finish('a location');
    return fields;
  }

  private byPosition(fields: readonly (MetadataField | undefined)[]): ByPosition {
    const scope = fields[2] as Metadata;
    const inlinedAt = (fields[3] ?? null) as Metadata | null;
    let byScope = this.known.get(inlinedAt);
    if (byScope === undefined) this.known.set(inlinedAt, (byScope = new Map()));
    let byPosition = byScope.get(scope);
    if (byPosition === undefined) byScope.set(scope, (byPosition = new Map()));
    return byPosition;
  }

  private namesOf(fields: readonly (MetadataField | undefined)[]): string[] {
    let present = 0;
    for (let i = 0; i < fields.length; i++) if (fields[i] !== undefined) present |= 1 << i;
    return (this.fieldNames[present] ??= FIELD_NAMES.filter((_, i) => present & (1 << i)));
  }
}

function isPresent(field: MetadataField | undefined): field is MetadataField {
  return field !== undefined;
}

function keyOf(fields: readonly (MetadataField | undefined)[]): number | string {
  const line = fields[0] as number;
  const column = (fields[1] ?? 0) as number;
  const isPlain = column < 1024 && fields[4] === undefined && fields[5] === undefined && fields[6] === undefined;
  return isPlain ? line * 1024 + column : `${line},${column},${fields[4]},${fields[5]},${fields[6]}`;
}
