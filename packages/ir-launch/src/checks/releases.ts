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

  /** Whether its first `version` releases cover an access at `when` by one of the actors. */
  covers(version: number, actors: readonly number[], when: number): boolean {
    const visited: Knowledge = new Map();
    const queue: [Channel, number][] = [[this, version]];
    for (const [channel, reached] of queue) {
      if ((visited.get(channel) ?? 0) >= reached) continue;
      visited.set(channel, reached);
      if (actors.some((actor) => when < valueAt(channel.times.get(actor), reached))) return true;
      for (const [other, history] of channel.upstream) queue.push([other, valueAt(history, reached)]);
    }
    return false;
  }

  private raise<Key>(histories: Map<Key, number[]>, key: Key, value: number): void {
    const history = histories.get(key);
    if (history === undefined) histories.set(key, [this.version, value]);
    else if (history[history.length - 1] < value) history.push(this.version, value);
  }
}

function valueAt(history: readonly number[] = [], version: number): number {
  for (let i = history.length - 2; i >= 0; i -= 2) if (history[i] <= version) return history[i + 1];
  return 0;
}

export function learn(knowledge: Knowledge, channel: Channel, version: number): void {
  const latest = Math.max(version, knowledge.get(channel) ?? 0);
  knowledge.delete(channel);
  knowledge.set(channel, latest);
}

export function latestOf(knowledge: Knowledge | undefined): [Channel, number][] {
  return knowledge === undefined ? [] : [...knowledge].slice(-MOST_PASSED_ON);
}
