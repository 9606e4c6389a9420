/**
 * The accesses that one allocation has seen. Each cell keeps the latest write and the latest read, and for each a
 * rival: of the earlier ones that are not ordered before it, the one that is hardest to order. Whatever is ordered after
 * both is ordered after all the others, so two records find a race wherever any number would.
 */
import { WORDS_IN_CELL, WORDS_IN_RECORD } from '../memory/storage.js';
import { ATOMIC_SITE } from './finding-log.js';
import { GLOBAL_MEMORY, type Ordering } from './ordering.js';

/** Where in a cell each record is. */
export const WRITE = 0;
export const READ = WORDS_IN_RECORD;

/** An earlier access that is not ordered before the present one. */
export interface Conflict {
  readonly address: number;
  readonly bytes: number;
  readonly actor: number;
  readonly when: number;
  readonly site: number;
  readonly isWrite: boolean;
}

const pairOf = (site: number, other: number): number => site * 2 ** 24 + other;

export class Shadow {
  private readonly shift: number;
  /** The pairs of sites that are known to be unordered at times. A thorough search would only refine the count. */
  private readonly racingPairs = new Set<number>();
  /** Those of them that have been confirmed. */
  private readonly confirmedPairs = new Set<number>();

  constructor(
    private readonly ordering: Ordering,
    private readonly latest: Int32Array,
    private readonly rivals: Int32Array,
    private readonly base: number,
    granule: number,
    readonly memory: number,
  ) {
    this.shift = Math.log2(granule) | 0;
  }

  /**
   * Records an access, and adds what it conflicts with to the list. It gives the distance of the nearest rival, or 0 if
   * some cell has none.
   */
  access(kind: number, site: number, address: number, bytes: number, conflicts: Conflict[]): number {
    const { latest, ordering, shift } = this;
    const end = (((address + bytes - 1 - this.base) >> shift) + 1) * WORDS_IN_CELL;
    let nearest = 3;
    for (let cell = ((address - this.base) >> shift) * WORDS_IN_CELL; cell < end; cell += WORDS_IN_CELL) {
      const at = cell + kind;
      const isWriteBehind = this.isBehind(cell + WRITE);
      const isReadBehind = this.isBehind(cell + READ);
      if (!isWriteBehind) this.check(cell, WRITE, kind, site, conflicts);
      if (kind === WRITE && !isReadBehind) this.check(cell, READ, kind, site, conflicts);
      const isAlone = (kind === WRITE ? isWriteBehind : isReadBehind) && (site & ATOMIC_SITE) === 0;
      const rank = isAlone ? 0 : this.keepRival(at, site);
      if (rank < nearest) nearest = rank;
      latest[at] = ordering.actor;
      latest[at + 1] = ordering.now;
      latest[at + 2] = site;
    }
    return nearest;
  }

  /** For two writes of different values. Their sites may so far have been unordered only when the values were equal. */
  confirms(site: number, { actor, when, site: other }: Conflict): boolean {
    const { ordering, confirmedPairs } = this;
    if (!ordering.hasReleases || confirmedPairs.has(pairOf(site, other))) return true;
    if (ordering.isOrdered(actor, when, this.memory, true)) return false;
    confirmedPairs.add(pairOf(site, other));
    return true;
  }

  /** The usual case, in few steps: there is no rival, and the record is one's own, fenced, or of an earlier group. */
  private isBehind(at: number): boolean {
    const { latest, ordering, memory } = this;
    const actor = latest[at];
    if (actor === 0) return true;
    if (this.rivals[at] !== 0) return false;
    const item = actor - ordering.firstActor;
    const isOwnMemory = memory !== GLOBAL_MEMORY;
    if (item < 0) return isOwnMemory;
    return item < ordering.size && (actor === ordering.actor || latest[at + 1] < ordering.fencedAt[memory]);
  }

  /** Makes room for a new record. Gives the rank of the rival that is left. */
  private keepRival(at: number, site: number): number {
    const { latest, rivals } = this;
    const displaced = this.rank(latest, at, site);
    const rank = this.rank(rivals, at, site);
    if (displaced <= rank) {
      if (rank === 0 && rivals[at] !== 0) rivals[at] = 0;
      return rank;
    }
    rivals[at] = latest[at];
    rivals[at + 1] = latest[at + 1];
    rivals[at + 2] = latest[at + 2];
    return displaced;
  }

  private check(cell: number, kind: number, ownKind: number, site: number, conflicts: Conflict[]): void {
    const at = cell + kind;
    if (this.conflicts(this.latest, at, ownKind, site)) conflicts.push(this.conflictAt(this.latest, cell, kind));
    else if (this.conflicts(this.rivals, at, ownKind, site)) conflicts.push(this.conflictAt(this.rivals, cell, kind));
  }

  private conflicts(records: Int32Array, at: number, ownKind: number, site: number): boolean {
    if (records[at] === 0 || (site & records[at + 2] & ATOMIC_SITE) !== 0) return false;
    const { ordering, memory, racingPairs } = this;
    const [actor, when, other] = [records[at], records[at + 1], records[at + 2]];
    const pair = pairOf(site, other);
    const isThorough = ordering.hasReleases && !racingPairs.has(pair);
    if (ordering.isOrdered(actor, when, memory, isThorough)) return false;
    // A work-item that reads its group's counter without a barrier has seen the others only by running last.
    const mayBeSeen = (other & ATOMIC_SITE) !== 0 && (memory === GLOBAL_MEMORY || ownKind === WRITE);
    if (mayBeSeen && ordering.wasSeen(actor, when, memory, isThorough)) return false;
    if (isThorough) racingPairs.add(pair);
    return true;
  }

  private conflictAt(records: Int32Array, cell: number, kind: number): Conflict {
    const address = this.base + ((cell / WORDS_IN_CELL) << this.shift);
    const [actor, when, site] = [records[cell + kind], records[cell + kind + 1], records[cell + kind + 2]];
    return { address, bytes: 1 << this.shift, actor, when, site, isWrite: kind === WRITE };
  }

  /** How much a record is worth keeping beside the present access. */
  private rank(records: Int32Array, at: number, site: number): number {
    const { ordering, memory } = this;
    const actor = records[at];
    if (actor === 0) return 0;
    // An atomic cannot stand in for a plain access, since other atomics race only with the plain one.
    if ((site & ~records[at + 2] & ATOMIC_SITE) !== 0) {
      if (memory === GLOBAL_MEMORY || !ordering.isSettled(actor, records[at + 1], memory)) return 4;
    }
    return ordering.isOrdered(actor, records[at + 1], memory, false) ? 0 : ordering.distanceTo(actor);
  }
}
