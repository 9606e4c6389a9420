/** Takes a `DILocation` apart, for the record of a numbered one and for the one that follows an instruction. */
import type { Metadata, MetadataNode } from '@gpuir/ir-core';
import { reportNode } from '@gpuir/ir-core/internal';
import type { Draft } from '../draft.js';
import type { Target } from '../target.js';
import { Unwritable } from '../unwritable.js';

export interface Location {
  line: number;
  column: number;
  scope: Metadata;
  inlinedAt: Metadata | null;
  isImplicitCode: boolean;
  atomGroup: number | bigint;
  atomRank: number;
}

export function locationOf(node: MetadataNode, target: Target): Location {
  if (node._name !== 'DILocation') throw new Unwritable("an instruction's !dbg must be a DILocation");
  const names = node._fieldNames!;
  const fields = node._fields;
  const location = {
    line: 0,
    column: 0,
    scope: null,
    inlinedAt: null,
    isImplicitCode: false,
    atomGroup: 0,
    atomRank: 0,
  } as unknown as Location;
  for (let i = 0; i < names.length; i++) {
    const name = names[i];
    if (name === 'line') location.line = fields[i] as number;
    else if (name === 'column') location.column = fields[i] as number;
    else if (name === 'scope') location.scope = fields[i] as Metadata;
    else if (name === 'inlinedAt') location.inlinedAt = fields[i] as Metadata | null;
    else setRareField(location, node, i, target);
  }
  if (location.scope === null) throw new Unwritable('a DILocation has no scope');
  return location;
}

function setRareField(location: Location, node: MetadataNode, index: number, target: Target): void {
  const name = node.fieldNames[index];
  if (!Object.hasOwn(location, name)) throw new Unwritable(`field '${name}' of DILocation has no known place`);
  reportNode(node, target.require);
  Object.assign(location, { [name]: node.fields[index] });
}

/** Adds the fields that later releases added, as far as they say something. */
export function addLocationEnd(draft: Draft, { isImplicitCode, atomGroup, atomRank }: Location): void {
  const hasAtom = atomGroup !== 0 || atomRank !== 0;
  if (isImplicitCode || hasAtom) draft.number(Number(isImplicitCode));
  if (!hasAtom) return;
  draft.big(atomGroup);
  draft.number(atomRank);
}
