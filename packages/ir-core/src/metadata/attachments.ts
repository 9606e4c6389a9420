/** The `!kind !node` pairs of an instruction or a global: a short list that is copied on change, so it can be shared. */
import type { MetadataNode } from './metadata.js';

export class Attachment {
  constructor(
    readonly kind: string,
    readonly node: MetadataNode,
    public next: Attachment | null,
  ) {}
}

export function findAttachment(first: Attachment | null, kind: string): MetadataNode | undefined {
  for (let each = first; each !== null; each = each.next) if (each.kind === kind) return each.node;
  return undefined;
}

export function listAttachments(first: Attachment | null): [string, MetadataNode][] {
  const pairs: [string, MetadataNode][] = [];
  for (let each = first; each !== null; each = each.next) pairs.push([each.kind, each.node]);
  return pairs;
}

/** A new `!dbg` goes first, where LLVM prints it; any other new kind goes last. */
export function withAttachment(
  first: Attachment | null,
  kind: string,
  node: MetadataNode | undefined,
): Attachment | null {
  const old = listAttachments(first);
  const pairs = old.filter((pair) => pair[0] !== kind);
  const place = old.findIndex((pair) => pair[0] === kind);
  if (node !== undefined) pairs.splice(place >= 0 ? place : kind === 'dbg' ? 0 : pairs.length, 0, [kind, node]);
  return pairs.reduceRight<Attachment | null>((next, pair) => new Attachment(pair[0], pair[1], next), null);
}
