/**
 * Makes `DILocation`s. An instruction's location is spelled out in its own record rather than numbered, so equal
 * ones are interned here, with each other and with those that are numbered.
 */
import type { MetadataField, Module } from '@gpuir/ir-core';
import { HashTable, MetadataNode } from '@gpuir/ir-core/internal';
import type { BitRecord } from '../../bitstream/record.js';
import { unsignedAt } from './debug-fields.js';
import type { MetadataTable } from './metadata-table.js';

const FIELD_NAMES = ['line', 'column', 'scope', 'inlinedAt', 'isImplicitCode', 'atomGroup', 'atomRank'];
const [LINE, COLUMN, SCOPE, INLINED_AT, IS_IMPLICIT] = [0, 1, 2, 3, 4];

export class Locations {
  /** How much metadata the module has. A location that names any more belongs to one body. */
  moduleCount = Infinity;
  private readonly shared = new HashTable<MetadataNode>(3);
  private local: HashTable<MetadataNode> | null = null;
  /** By the set of fields that are present, as bits. */
  private readonly fieldNames: string[][] = [];
  // The location in the current record, and the table for it.
  private readonly fields: MetadataField[] = [];
  private names: readonly string[] = [];
  private hash = 0;
  private known = this.shared;

  constructor(
    private readonly module: Module,
    private readonly record: BitRecord,
    private readonly table: MetadataTable,
  ) {}

  /** From a record of a metadata block, which becomes its next entry. */
  define(): void {
    const { record, table } = this;
    const distinct = record.next() !== 0;
    this.readFields(0);
    const equal = distinct ? undefined : this.find();
    if (equal !== undefined && !table.isNextAwaited) return table.add(equal);
    const node = table.define('DILocation', distinct, this.names, this.fields.slice(0, this.names.length));
    if (equal === undefined && !distinct) this.known.add(this.hash, node);
  }

  /** From the record that follows an instruction. Undefined if it has no scope, which stands for no location. */
  read(): MetadataNode | undefined {
    if (this.record.at(SCOPE) === 0) return undefined;
    this.readFields(1);
    this.table.requireAllDefined();
    const { module, names, fields } = this;
    return (
      this.find() ??
      this.known.add(this.hash, new MetadataNode(module, 'DILocation', false, names, fields.slice(0, names.length)))
    );
  }

  /** Call at the end of a body, whose numbers the next one uses again. */
  forgetLocal(): void {
    this.local = null;
  }

  /** Leaves out what the text does. */
  private readFields(scopeBias: number): void {
    const { record, table, fields } = this;
    const start = record.cursor;
    const line = record.next();
    const column = record.next();
    const scope = record.next() - scopeBias;
    const inlinedAt = record.next();
    let count = 0;
    let present =
      (1 << LINE) | (1 << SCOPE) | (column === 0 ? 0 : 1 << COLUMN) | (inlinedAt === 0 ? 0 : 1 << INLINED_AT);
    let hash = mix(mix(mix(line, column), scope), inlinedAt);
    fields[count++] = line >>> 0;
    if (column !== 0) fields[count++] = column >>> 0;
    fields[count++] = table.get(scope);
    if (inlinedAt !== 0) fields[count++] = table.get(inlinedAt - 1);
    for (let i = IS_IMPLICIT; i < FIELD_NAMES.length && record.remaining > 0; i++) {
      const field = record.next();
      if (field === 0 && !record.isWide(start + i)) continue;
      fields[count++] = i === IS_IMPLICIT || unsignedAt(record, start + i);
      present |= 1 << i;
      hash = mix(hash, field);
    }
    record.finish('a location');
    this.names = this.fieldNames[present] ?? this.namesOf(present);
    this.hash = hash;
    const isShared = scope < this.moduleCount && inlinedAt <= this.moduleCount;
    this.known = isShared ? this.shared : (this.local ??= new HashTable(3));
  }

  private namesOf(present: number): string[] {
    return (this.fieldNames[present] = FIELD_NAMES.filter((_, i) => present & (1 << i)));
  }

  private find(): MetadataNode | undefined {
    const { known, names, fields } = this;
    for (let slot = known.first(this.hash); slot >= 0; slot = known.next(slot)) {
      const node = known.itemAt(slot);
      if (node._fieldNames === names && node._fields.every((field, i) => field === fields[i])) return node;
    }
    return undefined;
  }
}

function mix(hash: number, field: number): number {
  return (Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) + field) | 0;
}
