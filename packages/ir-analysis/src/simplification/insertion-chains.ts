/**
 * Sees through chains of `insertvalue`: which link last wrote a member, and whether a chain only puts an aggregate
 * back together. Walking a chain for each question would be quadratic, so each is indexed once, by path.
 */
import { type InstructionOf, isConstant, isOpcode, isSized, type Value } from '@gpuir/ir-core';
import { foldExtractValue, isWellDefined } from '../folding/fold-members.js';
import { leafCountOf } from '../offsets/members.js';

type Insertion = InstructionOf<'insertvalue'>;
type Path = readonly number[];

/** A member of the aggregate, and the positions in the chain of the links that write it. Both lists ascend. */
class Writes {
  /** Those that replace exactly this member. */
  readonly whole: number[] = [];
  /** Those that replace something inside it. */
  readonly inside: number[] = [];
  members: Map<number, Writes> | undefined = undefined;
}

/** Links, each of which inserts into the one before. Where a chain forks, the second branch is a new chain. */
interface Chain {
  readonly links: Insertion[];
  readonly writes: Writes;
}

/** The links from `start` on have all copied members of `source` to the same place, `leaves` leaves in all. */
interface Copy {
  readonly source: Value;
  readonly start: number;
  readonly leaves: number;
}

interface Place {
  readonly chain: Chain;
  readonly position: number;
  readonly copy: Copy | undefined;
}

/** How many forks and nested aggregates one question may pass through. */
const MOST_HOPS = 256;

function lastAtOrBefore(positions: readonly number[], limit: number): number {
  let [low, high] = [0, positions.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (positions[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low === 0 ? -1 : positions[low - 1];
}

/** The position of the last link, up to `place`, that writes any part of the member; or -1. */
function lastWrite({ chain, position }: Place, path: Path): number {
  let writes: Writes | undefined = chain.writes;
  let last = -1;
  for (const index of path) {
    writes = writes.members?.get(index);
    if (writes === undefined) return last;
    last = Math.max(last, lastAtOrBefore(writes.whole, position));
  }
  return Math.max(last, lastAtOrBefore(writes.inside, position));
}

/** The aggregate from whose member at `path` the value was taken, if it has the type of `like`. */
function sourceOf(value: Value, path: Path, like: Value): Value | undefined {
  if (!isOpcode(value, 'extractvalue') || value.aggregate.type !== like.type) return undefined;
  const isSamePath = value.indices.length === path.length && value.indices.every((index, i) => index === path[i]);
  return isSamePath ? value.aggregate : undefined;
}

function extendCopy(before: Place | undefined, aggregate: Value, value: Value, path: Path): Copy | undefined {
  const source = sourceOf(value, path, aggregate);
  if (source === undefined) return undefined;
  const leaves = leafCountOf(value.type);
  if (before?.copy?.source !== source) return { source, start: before === undefined ? 0 : before.position + 1, leaves };
  const { copy } = before;
  return lastWrite(before, path) < copy.start ? { ...copy, leaves: copy.leaves + leaves } : copy;
}

/** The index of one function's chains. It copes with links that have since been replaced by equal values. */
export class InsertionChains {
  private readonly places = new Map<Value, Place>();

  simplifyExtraction(aggregate: Value, indices: Path): Value | undefined {
    let current = aggregate;
    let path = indices;
    for (let hops = 0; hops < MOST_HOPS; hops++) {
      if (path.length === 0) return current;
      if (isConstant(current)) return foldExtractValue(current, path);
      if (isOpcode(current, 'extractvalue')) {
        path = [...current.indices, ...path];
        current = current.aggregate;
        continue;
      }
      if (!isOpcode(current, 'insertvalue')) return undefined;
      const place = this.placeOf(current);
      const position = lastWrite(place, path);
      const link = place.chain.links[Math.max(position, 0)];
      if (link.isErased) {
        for (const stale of place.chain.links) this.places.delete(stale);
      } else if (position < 0) {
        current = link.aggregate;
      } else {
        if (link.indices.length > path.length) return undefined;
        current = link.value;
        path = path.slice(link.indices.length);
      }
    }
    return undefined;
  }

  simplifyInsertion(aggregate: Value, value: Value, path: Path): Value | undefined {
    if (value.kind === 'poison' || (value.kind === 'undef' && isWellDefined(aggregate, true))) return aggregate;
    const source = sourceOf(value, path, aggregate);
    if (source === undefined) return undefined;
    if (source === aggregate || aggregate.kind === 'poison') return source;
    // A struct with no body has no leaves to count.
    if (!isSized(source.type)) return undefined;
    // The source's other members may be poison, which must not replace `undef`. So wait until all are copied.
    const before = isOpcode(aggregate, 'insertvalue') ? this.placeOf(aggregate) : undefined;
    return extendCopy(before, aggregate, value, path)!.leaves === leafCountOf(source.type) ? source : undefined;
  }

  private placeOf(tip: Insertion): Place {
    // A set, because unreachable code may insert into its own result.
    const pending = new Set<Insertion>();
    let link: Value = tip;
    for (; isOpcode(link, 'insertvalue') && !this.places.has(link) && !pending.has(link); link = link.aggregate) {
      pending.add(link);
    }
    for (const each of [...pending].reverse()) this.append(each);
    return this.places.get(tip)!;
  }

  private append(link: Insertion): void {
    const parent = this.places.get(link.aggregate);
    const before = parent?.chain.links.at(-1) === link.aggregate ? parent : undefined;
    const chain = before?.chain ?? { links: [], writes: new Writes() };
    const copy = extendCopy(before, link, link.value, link.indices);
    const position = chain.links.push(link) - 1;
    let writes = chain.writes;
    for (const index of link.indices) {
      writes.inside.push(position);
      const members = (writes.members ??= new Map());
      if (!members.has(index)) members.set(index, new Writes());
      writes = members.get(index);
    }
    writes.whole.push(position);
    this.places.set(link, { chain, position, copy });
  }
}
