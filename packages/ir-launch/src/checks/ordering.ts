/**
 * Says whether an earlier access is ordered before what the running work-item does now. An access is stamped with an
 * actor and the time of its group's clock, which ticks at each synchronisation. Nothing is cleared at a barrier.
 */
import { Channel, isCovered, isPlainlyCovered, type Knowledge, latestOf, learn, type Release } from './releases.js';

/** The two memories that a barrier may fence apart. A set of them has a bit for each. */
export const GROUP_MEMORY = 0;
export const GLOBAL_MEMORY = 1;
const MEMORIES = [GROUP_MEMORY, GLOBAL_MEMORY];

/** Added to an actor, it stands for that actor's atomics alone. */
const ATOMICS_OF = 2 ** 31;

const NO_RELEASE: Release = { times: [], seen: [] };

export class Ordering {
  /** Actors are numbered from 1, group by group: the work-items, and then the engine that copies asynchronously. */
  firstActor = 1;
  actor = 1;
  now = 0;
  /**
   * Whether the group has touched global memory other than by atomics whose values are unused, or has passed a fence.
   * Until then, other groups need not hear of it.
   */
  hasTouchedGlobal = false;
  /** For each memory, the time of the last barrier that fenced it. */
  readonly fencedAt = new Int32Array(2);
  /** For each memory, work-item and lane of its wave: the time before which that lane's accesses are ordered. */
  private readonly laneTimes: Int32Array[];
  /** For each memory and wave: the time of the last barrier that all its lanes passed. */
  private readonly waveTimes: Int32Array[];
  private hasLaneTimes = false;
  /** A copy is known by the time at which it started. */
  private events = new Map<number, { when: number; site: number }[]>();
  private finishedCopies = new Set<number>();
  private knowledge: (Knowledge | undefined)[] = [];
  private groupKnowledge: Knowledge = new Map();
  private pending: (Release | undefined)[] = [];
  /** The fences since the group's last barrier, and those before it, which any of its atomics now carries. */
  private fences = new Map<number, Release>();
  private sharedFences: { readonly releases: Map<number, Release>; readonly reached: Set<Channel> } | undefined;
  /** By address. */
  private readonly channels = new Map<number, Channel>();
  private groupChannels = new Map<number, Channel>();
  /** For each group, the time at which it came to a barrier of the grid: the latest, and the latest that all passed. */
  private readonly arrivalTimes: number[] = [];
  private gridTimes: readonly number[] | undefined;

  constructor(
    readonly size: number,
    readonly waveSize: number,
    readonly hasWaveBarriers: boolean,
    readonly hasReleases: boolean,
  ) {
    this.laneTimes = MEMORIES.map(() => new Int32Array(hasWaveBarriers ? size * waveSize : 0));
    this.waveTimes = MEMORIES.map(() => new Int32Array(Math.ceil(size / waveSize)));
  }

  startGroup(group: number): void {
    this.firstActor = group * (this.size + 1) + 1;
    this.now = 0;
    this.hasTouchedGlobal = false;
    this.fencedAt.fill(0);
    if (this.hasWaveBarriers) for (const times of this.waveTimes) times.fill(0);
    if (this.hasLaneTimes) for (const times of this.laneTimes) times.fill(0);
    this.hasLaneTimes = false;
    if (this.finishedCopies.size > 0) this.finishedCopies.clear();
    if (this.events.size > 0) this.events.clear();
    if (!this.hasReleases) return;
    [this.knowledge, this.pending, this.fences, this.sharedFences] = [[], [], new Map(), undefined];
    this.groupKnowledge.clear();
    this.groupChannels.clear();
  }

  /** Sets aside what is known of the running group, and gives what brings it back. */
  suspendGroup(): () => void {
    const { firstActor, now, hasTouchedGlobal, hasLaneTimes, events, finishedCopies } = this;
    const { knowledge, groupKnowledge, pending, fences, sharedFences, groupChannels } = this;
    const times = [this.fencedAt, ...this.laneTimes, ...this.waveTimes];
    const copies = times.map((each) => each.slice());
    [this.events, this.finishedCopies, this.groupKnowledge, this.groupChannels] = [
      new Map(),
      new Set(),
      new Map(),
      new Map(),
    ];
    return () => {
      Object.assign(this, { firstActor, now, hasTouchedGlobal, hasLaneTimes, events, finishedCopies });
      Object.assign(this, { knowledge, groupKnowledge, pending, fences, sharedFences, groupChannels });
      times.forEach((each, i) => each.set(copies[i]));
    };
  }

  /** Whether it is ordered before all that the group does from now on. An earlier group had other group memory. */
  isSettled(actor: number, when: number, memory: number): boolean {
    const item = actor - this.firstActor;
    // All is worked out before any branch. A step first taken in the second group made the engine compile it all again.
    const { size } = this;
    const isCopy = item === size;
    const isOwnMemory = memory === GROUP_MEMORY;
    if (item >= 0 && item < size) return when < this.fencedAt[memory];
    return isCopy ? this.finishedCopies.has(when) : isOwnMemory;
  }

  /** Unless it is to be thorough, it follows no chain of releases, which may be as long as there are atomics. */
  isOrdered(actor: number, when: number, memory: number, isThorough: boolean): boolean {
    if (actor === this.actor && (when === this.now || actor - this.firstActor < this.size)) return true;
    if (this.isSettled(actor, when, memory)) return true;
    if (this.hasWaveBarriers && this.distanceTo(actor) === 1) {
      if (when < this.timeOfLane(memory, this.actor - this.firstActor, actor - this.firstActor)) return true;
    }
    if (this.gridTimes !== undefined && when < this.gridTimes[this.groupOf(actor)]) return true;
    return this.hasReleases && this.wasReleased(actor, when, memory, isThorough);
  }

  /** Whether an atomic access has been seen, with the release before it. So the last to take a ticket may reset it. */
  wasSeen(actor: number, when: number, memory: number, isThorough: boolean): boolean {
    return this.hasReleases && this.wasReleased(ATOMICS_OF + actor, when, memory, isThorough);
  }

  /** 1 within a wave, 2 within the group, else 3. The further an access is, the more it takes to order it. */
  distanceTo(actor: number): number {
    const item = actor - this.firstActor;
    const own = this.actor - this.firstActor;
    if (item < 0 || item >= this.size || own === this.size) return 3;
    return ((item / this.waveSize) | 0) === ((own / this.waveSize) | 0) ? 1 : 2;
  }

  passGroupBarrier(fences: number): void {
    this.now++;
    if (fences & (1 << GROUP_MEMORY)) this.fencedAt[GROUP_MEMORY] = this.now;
    if (fences & (1 << GLOBAL_MEMORY)) this.fencedAt[GLOBAL_MEMORY] = this.now;
    if (!this.hasReleases || fences === 0) return;
    this.knowledge.forEach((each) => each?.forEach((version, channel) => learn(this.groupKnowledge, channel, version)));
    this.knowledge = [];
    if (this.fences.size === 0) return;
    const releases = new Map([...(this.sharedFences?.releases ?? []), ...this.fences]);
    [this.fences, this.sharedFences] = [new Map(), { releases, reached: new Set() }];
  }

  /** The running group has just passed a barrier of its own, and now waits for all other groups. */
  arriveAtGridBarrier(): void {
    this.arrivalTimes[this.groupOf(this.firstActor)] = this.fencedAt[GLOBAL_MEMORY];
  }

  passGridBarrier(): void {
    this.gridTimes = [...this.arrivalTimes];
  }

  /** The work-items are of one wave. */
  passWaveBarrier(items: readonly number[], fences: number): void {
    const { waveSize, size } = this;
    const wave = Math.floor(items[0] / waveSize);
    const isWhole = items.length === Math.min(waveSize, size - wave * waveSize);
    this.now++;
    for (const memory of MEMORIES.filter((each) => fences & (1 << each))) {
      if (isWhole) {
        this.waveTimes[memory][wave] = this.now;
        continue;
      }
      const times = this.laneTimes[memory];
      const joined = new Int32Array(waveSize);
      for (const item of items) {
        for (let lane = 0; lane < waveSize; lane++)
          joined[lane] = Math.max(joined[lane], times[item * waveSize + lane]);
        joined[item % waveSize] = this.now;
      }
      for (const item of items) times.set(joined, item * waveSize);
      this.hasLaneTimes = true;
    }
    if (!items.some((item) => this.knowledge[item])) return;
    const joined: Knowledge = new Map();
    for (const item of items) this.knowledge[item]?.forEach((version, channel) => learn(joined, channel, version));
    for (const item of items) this.knowledge[item] = new Map(joined);
  }

  /** Makes the copying engine the actor. The copy joins an event or, given 0, gets a new one, which is returned. */
  startCopy(event: number, site: number): number {
    this.actor = this.firstActor + this.size;
    if (event === 0) while (this.events.has(++event));
    this.events.set(event, [...(this.events.get(event) ?? []), { when: ++this.now, site }]);
    return event;
  }

  /** The site of a copy that has not been waited for. */
  get unfinishedCopy(): number | undefined {
    return this.events.size === 0 ? undefined : [...this.events.values()][0][0].site;
  }

  finishCopies(events: readonly number[] = [...this.events.keys()]): void {
    for (const event of events) {
      for (const { when } of this.events.get(event) ?? []) this.finishedCopies.add(when);
      this.events.delete(event);
    }
  }

  /** The running work-item's accesses so far are ordered for whoever sees its next atomic. */
  release(isFence: boolean): void {
    if (!this.hasReleases) return;
    this.hasTouchedGlobal ||= isFence;
    const item = this.actor - this.firstActor;
    const times = [this.actor, ++this.now];
    for (const memory of MEMORIES) {
      times.push(this.groupActorOf(this.actor, memory), this.fencedAt[memory]);
      if (!this.hasWaveBarriers || memory !== GLOBAL_MEMORY) continue;
      const first = item - (item % this.waveSize);
      for (let other = first; other < Math.min(first + this.waveSize, this.size); other++)
        times.push(this.firstActor + other, this.timeOfLane(memory, item, other));
    }
    this.pending[item] = { times, seen: [...latestOf(this.groupKnowledge), ...latestOf(this.knowledge[item])] };
    if (isFence) this.fences.set(item, this.pending[item]);
  }

  /** One whose value is not used sees nothing, since the work-item would do the same if it had come first. */
  passAtomic(address: number, memory: number, writes: boolean, isUsed: boolean): void {
    const item = this.actor - this.firstActor;
    const { sharedFences } = this;
    const release = writes ? (this.pending[item] ?? (sharedFences && NO_RELEASE)) : undefined;
    this.hasTouchedGlobal ||= isUsed && memory === GLOBAL_MEMORY;
    for (const seen of isUsed ? [this.groupChannels.get(address), this.channels.get(address)] : [])
      if (seen) learn((this.knowledge[item] ??= new Map()), seen, seen.version);
    if (release === undefined) return;
    const outlastsGroup = memory === GLOBAL_MEMORY && (this.hasTouchedGlobal || this.channels.size > 0);
    const channels = outlastsGroup ? this.channels : this.groupChannels;
    if (!channels.has(address)) channels.set(address, new Channel());
    const times = [...release.times, ATOMICS_OF + this.actor, ++this.now];
    const channel = channels.get(address)!;
    channel.publish({ times, seen: release.seen });
    if (sharedFences === undefined || sharedFences.reached.has(channel)) return;
    sharedFences.reached.add(channel);
    for (const each of sharedFences.releases.values()) channel.publish(each);
  }

  private timeOfLane(memory: number, item: number, other: number): number {
    const { waveSize } = this;
    const whole = this.waveTimes[memory][(item / waveSize) | 0];
    return Math.max(whole, this.laneTimes[memory][item * waveSize + (other % waveSize)]);
  }

  private groupOf(actor: number): number {
    return Math.floor((actor - 1) / (this.size + 1));
  }

  /** A number that stands for all the work-items of the actor's group, as far as barriers have ordered them. */
  private groupActorOf(actor: number, memory: number): number {
    return -1 - (2 * this.groupOf(actor) + memory);
  }

  private wasReleased(actor: number, when: number, memory: number, isThorough: boolean): boolean {
    const actors = [actor, this.groupActorOf(actor, memory)];
    const own = this.knowledge[this.actor - this.firstActor];
    const known = own === undefined ? [this.groupKnowledge] : [own, this.groupKnowledge];
    return (isThorough ? isCovered : isPlainlyCovered)(known, actors, when);
  }
}
