/** Numbered metadata: the module's, then that of the one body that is being read. */
import { type Metadata, type MetadataField, metadataString, type Module } from '@gpuir/ir-core';
import { MetadataNode } from '@gpuir/ir-core/internal';
import type { BitRecord } from '../../bitstream/record.js';

export class MetadataTable {
  /** Most strings are only ever fields of debug info, so one gets its object when something needs it. */
  private readonly entries: (Metadata | string)[] = [];
  /** Nodes that are named before they are defined. */
  private readonly awaited = new Map<number, MetadataNode>();

  /** Those that turned out to be strings or values. LLVM writes these before their users, but reads them anywhere. */
  private readonly mistaken = new Map<MetadataField, Metadata>();

  constructor(
    private readonly module: Module,
    private readonly record: BitRecord,
  ) {}

  get count(): number {
    return this.entries.length;
  }

  /** Whether the next entry has been named already. */
  get isNextAwaited(): boolean {
    return this.awaited.size > 0 && this.awaited.has(this.count);
  }

  /** Forgets a body's metadata. */
  truncate(count: number): void {
    if (this.entries.length > count) this.entries.length = count;
    if (this.awaited.size > 0) this.awaited.clear();
    if (this.mistaken.size > 0) this.mistaken.clear();
  }

  add(metadata: Metadata | string): void {
    const standIn = this.takeAwaited();
    this.entries.push(metadata);
    if (standIn !== undefined) this.mistaken.set(standIn, this.defined(this.count - 1));
  }

  /** Makes the node that is the next entry, or completes the one that earlier uses have made. */
  define(name: string, distinct: boolean, names: readonly string[] | null, fields: MetadataField[]): MetadataNode {
    let node = this.takeAwaited();
    if (node === undefined) {
      node = new MetadataNode(this.module, name, distinct, names, fields);
    } else {
      node._name = name;
      node._distinct = distinct;
      node._fieldNames = names;
      node._fields = fields;
    }
    this.entries.push(node);
    return node;
  }

  /** Within a metadata block, where the entry may come later. */
  get(id: number): Metadata {
    if (id >= 0 && id < this.entries.length) return this.defined(id);
    let node = this.awaited.get(id);
    if (node === undefined) this.awaited.set(id, (node = new MetadataNode(this.module, '', false, null, [])));
    return node;
  }

  /** `field` is one more than the number of an entry, or 0 for null. */
  orNull(field: number): Metadata | null {
    return field === 0 ? null : this.get(field - 1);
  }

  defined(id: number): Metadata {
    if (id >>> 0 >= this.entries.length) throw this.record.error(`metadata ${id >>> 0} is not defined`);
    const entry = this.entries[id];
    return typeof entry === 'string' ? (this.entries[id] = metadataString(entry)) : entry;
  }

  node(id: number): MetadataNode {
    const node = this.defined(id);
    if (node.kind !== 'node') throw this.record.error(`metadata ${id} is not a node`);
    return node;
  }

  string(id: number): string {
    const entry = this.entries[id];
    if (typeof entry === 'string') return entry;
    const string = this.defined(id);
    if (string.kind !== 'string') throw this.record.error(`metadata ${id} is not a string`);
    return string.value;
  }

  /** Call at the end of a block whose first entry was number `start`. */
  finishBlock(start: number): void {
    const { mistaken } = this;
    this.requireAllDefined();
    if (mistaken.size === 0) return;
    const mended = <T extends MetadataField>(field: T): T | Metadata => mistaken.get(field) ?? field;
    for (const entry of this.entries.slice(start)) {
      if (typeof entry === 'string' || entry.kind !== 'node') continue;
      entry._fields = entry._fields.map((field) =>
        typeof field === 'object' && field?.kind === 'operands'
          ? { ...field, operands: field.operands.map(mended) }
          : mended(field),
      );
    }
    mistaken.clear();
  }

  requireAllDefined(): void {
    if (this.awaited.size === 0) return;
    const [id] = this.awaited.keys();
    throw this.record.error(`metadata ${id >>> 0} is used but never defined`);
  }

  private takeAwaited(): MetadataNode | undefined {
    const node = this.awaited.size === 0 ? undefined : this.awaited.get(this.count);
    if (node !== undefined) this.awaited.delete(this.count);
    return node;
  }
}
