/** Numbered metadata: the module's, then that of the one body that is being read. */
import type { Metadata, MetadataField, Module } from '@gpuir/ir-core';
import { MetadataNode } from '@gpuir/ir-core/internal';
import type { BitRecord } from '../../bitstream/record.js';

export class MetadataTable {
  private readonly entries: Metadata[] = [];
  /** Nodes that are named before they are defined. Every writer puts strings and values before their users. */
  private readonly awaited = new Map<number, MetadataNode>();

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
  }

  add(metadata: Metadata): void {
    if (this.isNextAwaited) throw this.record.error(`metadata ${this.count} is used as a node, but is not one`);
    this.entries.push(metadata);
  }

  /** Makes the node that is the next entry, or completes the one that earlier uses have made. */
  define(name: string, distinct: boolean, names: readonly string[] | null, fields: MetadataField[]): MetadataNode {
    let node = this.awaited.get(this.count);
    if (node === undefined) {
      node = new MetadataNode(this.module, name, distinct, names, fields);
    } else {
      this.awaited.delete(this.count);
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
    if (id >= 0 && id < this.entries.length) return this.entries[id];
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
    return this.entries[id];
  }

  node(id: number): MetadataNode {
    const node = this.defined(id);
    if (node.kind !== 'node') throw this.record.error(`metadata ${id} is not a node`);
    return node;
  }

  string(id: number): string {
    const string = this.defined(id);
    if (string.kind !== 'string') throw this.record.error(`metadata ${id} is not a string`);
    return string.value;
  }

  requireAllDefined(): void {
    if (this.awaited.size === 0) return;
    const [id] = this.awaited.keys();
    throw this.record.error(`metadata ${id >>> 0} is used but never defined`);
  }
}
