/**
 * Keeps `!dx.viewIdState` true after an edit. The runtime reads there which outputs differ from view to view, and a
 * driver may share the others between views. What DXC recorded stays, since a dependence too many is harmless.
 *
 * It has the number of input scalars, and then for each group of outputs: their number; if the shader reads the view's
 * id, the mask of those that depend on it; and for each input the mask of those that depend on that.
 */
import { constantAggregate, type Module } from '@gpuir/ir-core';
import { type ShaderEntry, stageOf } from '../shader/entry-points.js';
import { readFlags } from '../shader/flags.js';
import { arrayIn, word } from '../shader/tuples.js';
import type { ShaderNeeds } from './needs.js';
import { FIRST_BIT, OutputSources, scalarsOf, type Signature } from './output-sources.js';

const NAME = 'dx.viewIdState';

/** The words, in parts: each is a count of scalars, or the mask of the outputs that have some source. */
type Part = number | Mask;

interface Mask {
  readonly signature: Signature;
  readonly stream: number;
  readonly outputCount: number;
  readonly sourceBit: number;
}

/** Runs once the flags are up to date. */
export function updateViewIdState(module: Module, needs: ShaderNeeds): void {
  const [entry] = needs.entries.values();
  const old = arrayIn(module.getNamedMetadata(NAME).at(0));
  if (entry === undefined || stageOf(module) === 'library' || (needs.validator < 1 && old.length === 0)) return;
  const usesViewId = readFlags(module).has('ViewId');
  const parts = layoutOf(entry, usesViewId);
  if (old.length === 0 && parts.every((part) => part === 0 || (typeof part !== 'number' && part.outputCount === 0)))
    return;

  // The edit may have added the first use of the view's id, or removed the last.
  const recorded = read(old, parts) ?? read(old, layoutOf(entry, !usesViewId));
  const sources = new OutputSources(module, entry);
  const words = parts.flatMap((part) => {
    if (typeof part === 'number') return [part];
    const mask = recorded?.get(keyOf(part)) ?? new Array<number>(wordCountOf(part)).fill(0);
    const bit = 1n << BigInt(part.sourceBit);
    for (let scalar = 0; scalar < part.outputCount; scalar++) {
      if (sources.of(part.signature, part.stream, scalar) & bit) mask[scalar >> 5] |= 1 << (scalar & 31);
    }
    return mask.map((each) => each >>> 0);
  });
  if (words.join() === old.join()) return;
  const type = module.types.array(module.types.i32, words.length);
  const array = constantAggregate(
    type,
    words.map((each) => word(module, each)),
  );
  module.setNamedMetadata(NAME, [module.metadataTuple([array])]);
}

function layoutOf(entry: ShaderEntry, usesViewId: boolean): Part[] {
  const { stage } = entry;
  const countOf = (signature: Signature, stream = 0): number =>
    1 + Math.max(-1, ...entry[signature].flatMap((each) => (each.stream === stream ? scalarsOf(each) : [])));
  const masksOf = (signature: Signature, stream: number, from: keyof typeof FIRST_BIT): Mask[] => {
    const outputCount = countOf(signature, stream);
    const length = from === 'view' ? Number(usesViewId) : countOf(from);
    return Array.from({ length }, (_, index) => ({
      signature,
      stream,
      outputCount,
      sourceBit: FIRST_BIT[from] + index,
    }));
  };
  const groupOf = (signature: Signature, stream = 0): Part[] => [
    countOf(signature, stream),
    ...masksOf(signature, stream, 'view'),
    ...masksOf(signature, stream, 'inputs'),
  ];
  return [
    countOf('inputs'),
    ...(stage === 'geometry' ? [0, 1, 2, 3] : [0]).flatMap((stream) => groupOf('outputs', stream)),
    ...(stage === 'hull' || stage === 'mesh' ? groupOf('patchConstants') : []),
    ...(stage === 'domain' ? [countOf('patchConstants'), ...masksOf('outputs', 0, 'patchConstants')] : []),
  ];
}

/** Undefined if the words have another layout. */
function read(words: readonly number[], parts: readonly Part[]): Map<string, number[]> | undefined {
  const masks = new Map<string, number[]>();
  let position = 0;
  for (const part of parts) {
    if (typeof part !== 'number') masks.set(keyOf(part), words.slice(position, (position += wordCountOf(part))));
    else if (words[position++] !== part) return undefined;
  }
  return position === words.length ? masks : undefined;
}

function keyOf({ signature, stream, sourceBit }: Mask): string {
  return `${signature} ${stream} ${sourceBit}`;
}

function wordCountOf({ outputCount }: Mask): number {
  return Math.ceil(outputCount / 32);
}
