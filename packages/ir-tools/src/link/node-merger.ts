/**
 * Gives the metadata nodes of several inputs one copy where they are the same: equal nodes that are not `distinct`,
 * and by C++'s one-definition rule the descriptions of types that have one `identifier`.
 */
import { type Constant, isConstant, isGlobal, type Metadata, type MetadataField } from '@gpuir/ir-core';
import type { GlobalValue, MetadataNode, Module } from '@gpuir/ir-core';
import type { Mapper, NodeContents } from '@gpuir/ir-editing';
import { partsOf } from './reference-finder.js';

/** Deeper nodes are copied without merging, which costs only size. */
const DEEPEST = 200;
/** These belong to one body, so no other input has their like. */
const LOCAL_NODES = new Set(['DILocation', 'DILocalVariable', 'DIArgList']);

export class NodeMerger {
  private readonly byContents = new Map<string, MetadataNode>();
  private readonly byIdentifier = new Map<string, { readonly copy: MetadataNode; isDeclaration: boolean }>();
  private readonly numbers = new Map<object, number>();
  private readonly open = new Set<MetadataNode>();
  private readonly onCycles = new Set<MetadataNode>();
  private readonly completions: (() => void)[] = [];

  constructor(
    private readonly target: Module,
    private readonly isLinked: (global: GlobalValue) => boolean,
  ) {}

  /** The mapper's hook `node`. Asked again for a node that it is working on, it leaves the copying to the mapper. */
  map(node: MetadataNode, mapper: Mapper): MetadataNode | undefined {
    if (this.open.has(node)) {
      this.onCycles.add(node);
      return undefined;
    }
    const identifier = this.identifierOf(node);
    if (identifier === undefined && (node.distinct || LOCAL_NODES.has(node.name) || this.open.size > DEEPEST))
      return undefined;
    this.open.add(node);
    const copy = identifier === undefined ? this.unique(node, mapper) : this.oneDefinition(node, identifier, mapper);
    this.open.delete(node);
    return copy;
  }

  /** The mapper's hook `contentsOf`. */
  contentsOf(node: MetadataNode): NodeContents {
    const distinct = node.distinct || this.identifierOf(node) !== undefined;
    return { name: node.name, distinct, fields: named(node, this.linkedFields(node)) };
  }

  /** Gives the types that were first seen as declarations the definitions that later inputs had. */
  finish(): void {
    for (const complete of this.completions) complete();
  }

  /** Before 3.9 other nodes name such a type by its identifier, so it need not be shared. */
  private identifierOf(node: MetadataNode): string | undefined {
    const identifier =
      node.name === 'DICompositeType' && this.target.dialect.newest >= 3.9 && node.getString('identifier');
    return identifier ? `${node.getNumber('tag')} ${identifier}` : undefined;
  }

  private oneDefinition(node: MetadataNode, identifier: string, mapper: Mapper): MetadataNode {
    const flags = node.get('flags');
    const isDeclaration =
      typeof flags === 'object' && flags?.kind === 'keywords' && flags.words.includes('DIFlagFwdDecl');
    const known = this.byIdentifier.get(identifier);
    if (known === undefined) {
      const copy = mapper.node(node)!;
      this.byIdentifier.set(identifier, { copy, isDeclaration });
      return copy;
    }
    if (known.isDeclaration && !isDeclaration) {
      known.isDeclaration = false;
      this.completions.push(() => {
        const fields = this.mappedFields(node, mapper);
        for (const name of known.copy.fieldNames) known.copy.delete(name);
        node.fieldNames.forEach((name, i) => known.copy.set(name, fields[i]));
      });
    }
    return known.copy;
  }

  private unique(node: MetadataNode, mapper: Mapper): MetadataNode {
    const fields = this.mappedFields(node, mapper);
    if (this.onCycles.has(node)) return mapper.node(node)!;
    const key = `${node.name}(${node.fieldNames.join()})${fields.map((field) => this.keyOf(field)).join()}`;
    let copy = this.byContents.get(key);
    if (copy === undefined) {
      const { target } = this;
      copy =
        node.name === ''
          ? target.metadataTuple(fields as Metadata[])
          : target.debugNode(node.name, named(node, fields));
      this.byContents.set(key, copy);
    }
    return copy;
  }

  /** Named metadata takes nothing into the result: where it names what was left out, it gets null. */
  private linkedFields(node: MetadataNode): MetadataField[] {
    const isWhole = (constant: Constant): boolean =>
      isGlobal(constant) ? this.isLinked(constant) : partsOf(constant).every(isWhole);
    return node.fields.map((field) =>
      typeof field === 'object' && field?.kind === 'value' && isConstant(field.value) && !isWhole(field.value)
        ? null
        : field,
    );
  }

  private mappedFields(node: MetadataNode, mapper: Mapper): MetadataField[] {
    return this.linkedFields(node).map((field) => {
      if (typeof field !== 'object' || field === null || field.kind === 'keywords') return field;
      if (field.kind !== 'operands') return mapper.metadata(field);
      return { kind: 'operands', operands: field.operands.map((operand) => operand && mapper.metadata(operand)) };
    });
  }

  private keyOf(field: MetadataField): string {
    if (typeof field === 'string') return `${field.length}"${field}`;
    if (typeof field !== 'object' || field === null) return String(field);
    if (field.kind === 'string') return `!${this.keyOf(field.value)}`;
    if (field.kind === 'keywords') return field.words.join('|');
    if (!this.numbers.has(field)) this.numbers.set(field, this.numbers.size);
    return `#${this.numbers.get(field)}`;
  }
}

function named({ fieldNames }: MetadataNode, fields: MetadataField[]): NodeContents['fields'] {
  if (fieldNames.length === 0) return fields;
  const record: Record<string, MetadataField> = {};
  fieldNames.forEach((name, i) => (record[name] = fields[i]));
  return record;
}
