/** Reads and edits the fields of debug-info nodes, for the steps. */
import { debugConstant, type Metadata, type MetadataField, type MetadataNode } from '@gpuir/ir-core';

/** The symbolic constants in a field; none if it holds anything else. */
export function wordsOf(field: MetadataField | undefined): readonly string[] {
  return typeof field === 'object' && field?.kind === 'keywords' ? field.words : [];
}

/** Sets a field of flags, or removes it if there are none. */
export function setWords(node: MetadataNode, field: string, words: readonly string[]): void {
  if (words.length === 0) node.delete(field);
  else node.set(field, debugConstant(...words));
}

export function hasTag(node: MetadataNode, tag: string): boolean {
  return wordsOf(node.get('tag'))[0] === tag;
}

export function renameField(node: MetadataNode, from: string, to: string): void {
  const value = node.get(from);
  if (value === undefined) return;
  node.delete(from);
  node.set(to, value);
}

/** The nodes in the tuple that a field holds. */
export function listIn(node: MetadataNode, field: string): MetadataNode[] {
  return (node.getNode(field)?.operands ?? []).filter((each): each is MetadataNode => each?.kind === 'node');
}

/** Gives the field a new tuple, since other nodes may share the one that it has. */
export function setList(node: MetadataNode, field: string, items: readonly Metadata[]): void {
  node.set(field, node.module.metadataTuple(items));
}

/** The subprogram that a local scope, or something declared in one, lies in. */
export function subprogramAround(node: MetadataNode | undefined): MetadataNode | undefined {
  const seen = new Set<MetadataNode>();
  for (let scope = node?.getNode('scope'); scope !== undefined && !seen.has(scope); scope = scope.getNode('scope')) {
    if (scope.name === 'DISubprogram') return scope;
    if (!scope.name.startsWith('DILexicalBlock')) return undefined;
    seen.add(scope);
  }
  return undefined;
}
