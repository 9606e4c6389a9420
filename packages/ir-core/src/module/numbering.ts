/**
 * The `!N` and `#N` of a module. Numbers from the input are kept. Anything new gets the next free number when
 * it is first printed, in the order that LLVM would give: a node, then what it names, depth first.
 */
import type { AttributeGroup } from '../attributes/attribute-set.js';
import { INLINE_NODE, type MetadataField, type MetadataNode, UNNUMBERED_NODE } from '../metadata/metadata.js';

export class Numbering {
  /** The nodes to print, in order. */
  readonly nodes: MetadataNode[] = [];
  /** The attribute groups to print, in order. */
  readonly groups: AttributeGroup[] = [];
  private nextNode = 0;
  private nextGroup = 0;

  addNode(node: MetadataNode, id: number): void {
    node._id = id;
    this.nodes.push(node);
    if (id >= this.nextNode) this.nextNode = id + 1;
  }

  addGroup(group: AttributeGroup, id = this.nextGroup): void {
    group.id = id;
    this.groups.push(group);
    this.reserveGroup(id);
  }

  reserveGroup(id: number): void {
    if (id >= this.nextGroup) this.nextGroup = id + 1;
  }

  /** Takes every node's number away, so that only those which are printed again get one. */
  forgetNodes(): void {
    for (const node of this.nodes.splice(0)) node._id = UNNUMBERED_NODE;
    this.nextNode = 0;
  }

  keepGroups(used: ReadonlySet<unknown>): void {
    for (const group of this.groups.splice(0)) if (used.has(group)) this.groups.push(group);
  }

  /** Numbers `root` and every unnumbered node that it leads to. */
  numberFrom(root: MetadataNode): void {
    const pending: MetadataField[] = [root];
    while (pending.length > 0) {
      const field = pending.pop();
      if (typeof field !== 'object' || field === null) continue;
      let parts: readonly MetadataField[];
      if (field.kind === 'operands') {
        parts = field.operands;
      } else if (field.kind === 'node' && (field._id === UNNUMBERED_NODE || field._id === INLINE_NODE)) {
        if (field._id === UNNUMBERED_NODE) this.addNode(field, this.nextNode);
        parts = this.visitOrder(field);
      } else {
        continue;
      }
      for (let i = parts.length - 1; i >= 0; i--) pending.push(parts[i]);
    }
  }

  /** LLVM numbers a debug-info node's operands in their stored order, not their printed one. Bitcode knows it. */
  visitOrder: (node: MetadataNode) => readonly MetadataField[] = (node) => node._fields;
}
