/** Carries metadata into the mapper's target. A node is made empty and filled later, so cycles and long chains are safe. */
import { type Metadata, type MetadataField, type MetadataNode, ValueAsMetadata } from '@gpuir/ir-core';
import type { Mapper } from './mapper.js';

export class MetadataMapper {
  readonly known = new Map<MetadataNode, MetadataNode | null>();
  readonly made: MetadataNode[] = [];
  /** Copies that still hold the fields of the source. */
  private readonly unfilled: MetadataNode[] = [];
  private depth = 0;

  constructor(private readonly mapper: Mapper) {}

  map(metadata: Metadata): Metadata | null {
    if (metadata.kind === 'node') return this.node(metadata);
    return metadata.kind === 'string' ? metadata : ValueAsMetadata.of(this.mapper.value(metadata.value));
  }

  node(node: MetadataNode): MetadataNode | null {
    let mapped = this.known.get(node);
    if (mapped !== undefined) return mapped;
    this.depth++;
    try {
      mapped = this.mapper.hooks.node?.(node, this.mapper);
      if (mapped === undefined) mapped = this.isShared(node) ? node : this.start(node);
      this.known.set(node, mapped);
      if (this.depth === 1) this.fill();
    } finally {
      this.depth--;
    }
    return mapped;
  }

  /** A `DIArgList` names the values of one body, so each copy of the body needs its own. */
  private isShared(node: MetadataNode): boolean {
    const { target, hooks } = this.mapper;
    return node.module === target && node.name !== 'DIArgList' && hooks.duplicates?.(node) !== true;
  }

  private start(node: MetadataNode): MetadataNode {
    const { target, hooks } = this.mapper;
    const { name, distinct, fields } = hooks.contentsOf?.(node, this.mapper) ?? {
      name: node.name,
      distinct: node.distinct,
      fields: fieldsOf(node),
    };
    const copy =
      name === ''
        ? target.metadataTuple(fields as readonly (Metadata | null)[], distinct)
        : target.debugNode(name, fields, distinct);
    this.made.push(copy);
    this.unfilled.push(copy);
    return copy;
  }

  private fill(): void {
    for (let copy = this.unfilled.pop(); copy !== undefined; copy = this.unfilled.pop()) {
      const { fields } = copy;
      for (let i = 0; i < fields.length; i++) {
        const mapped = this.field(fields[i]);
        if (mapped !== fields[i]) copy.set(i, mapped);
      }
    }
  }

  private field(field: MetadataField): MetadataField {
    if (typeof field !== 'object' || field === null) return field;
    if (field.kind === 'node' || field.kind === 'value') return this.map(field);
    if (field.kind !== 'operands') return field;
    return { kind: 'operands', operands: field.operands.map((operand) => operand && this.map(operand)) };
  }
}

/** A node's fields, in the form that `Module.debugNode` takes. */
export function fieldsOf(node: MetadataNode): Record<string, MetadataField> | readonly MetadataField[] {
  const { fields, fieldNames } = node;
  if (fieldNames.length === 0) return fields;
  const named: Record<string, MetadataField> = {};
  for (let i = 0; i < fields.length; i++) named[fieldNames[i]] = fields[i];
  return named;
}
