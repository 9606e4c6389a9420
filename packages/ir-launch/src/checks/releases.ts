/** The order that atomics carry: what a work-item did before a release comes before whatever follows seeing it. */

/** How many of the atomics that a work-item saw last are passed on by its release. All would cost quadratic time. */
const MOST_PASSED_ON = 8;

/** For each atomic variable that was seen, how many releases it had then. The latest seen is last. */
export type Knowledge = Map<Channel, number>;

/** What a release vouches for. `times` are pairs of an actor and the time before which its accesses are covered. */
export interface Release {
  readonly times: readonly number[];
  readonly seen: readonly (readonly [Channel, number])[];
}

/** The releases that have reached one atomic variable. It only grows, so a reader keeps a count and no copy. */
export class Channel {
  version = 0;
  /** Both hold pairs of a version and a value, which rise together. */
  private readonly times = new Map<number, number[]>();
  private readonly upstream = new Map<Channel, number[]>();

  publish({ times, seen }: Release): void {
    this.version++;
    for (let i = 0; i < times.length; i += 2) this.raise(this.times, times[i], times[i + 1]);
    for (const [channel, version] of seen) if (channel !== this) this.raise(this.upstream, channel, version);
  }

  /** Whether its first `version` releases themselves cover an access at `when` by one of the actors. */
  covers(version: number, actors: readonly number[], when: number): boolean {
    return actors.some((actor) => when < valueAt(this.times.get(actor), version));
  }

  /** Adds what those releases had seen, where that is more than `reached` has, and queues it. */
  passOn(version: number, reached: Knowledge, queue: Channel[]): void {
    for (const [other, history] of this.upstream) {
      const known = reached.get(other) ?? 0;
      const seen = history[history.length - 1] > known ? valueAt(history, version) : 0;
      if (seen <= known) continue;
      reached.set(other, seen);
      queue.push(other);
    }
  }

  private raise<Key>(histories: Map<Key, number[]>, key: Key, value: number): void {
    const history = histories.get(key);
    if (history === undefined) histories.set(key, [this.version, value]);
    else if (history[history.length - 1] < value) history.push(this.version, value);
  }
}

function valueAt(history: readonly number[] = [], version: number): number {
  let [low, high] = [0, history.length / 2];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (history[2 * middle] <= version) low = middle + 1;
    else high = middle;
  }
  return low === 0 ? 0 : history[2 * low - 1];
}

/** Whether a release that has been seen, or one that it had seen in turn, covers the access. */
export function isCovered(known: readonly Knowledge[], actors: readonly number[], when: number): boolean {
  const reached: Knowledge = new Map();
  for (const knowledge of known) {
    for (const [channel, version] of knowledge) {
      if (channel.covers(version, actors, when)) return true;
      reached.set(channel, Math.max(version, reached.get(channel) ?? 0));
    }
  }
  const queue = [...reached.keys()];
  for (const channel of queue) {
    const version = reached.get(channel)!;
    if (channel.covers(version, actors, when)) return true;
    channel.passOn(version, reached, queue);
  }
  return false;
}

/** The same in constant time, from a few of the releases seen. So it may miss one. */
export function isPlainlyCovered(known: readonly Knowledge[], actors: readonly number[], when: number): boolean {
  for (const knowledge of known) {
    let left = MOST_PASSED_ON;
    for (const [channel, version] of knowledge) {
      if (channel.covers(version, actors, when)) return true;
      if (--left === 0) break;
    }
  }
  return false;
}

export function learn(knowledge: Knowledge, channel: Channel, version: number): void {
  const latest = Math.max(version, knowledge.get(channel) ?? 0);
  knowledge.delete(channel);
  knowledge.set(channel, latest);
}

export function latestOf(knowledge: Knowledge | undefined): [Channel, number][] {
  return knowledge === undefined ? [] : [...knowledge].slice(-MOST_PASSED_ON);
}
