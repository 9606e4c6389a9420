/** Takes the work-items of one group from meeting to meeting. Compiled and interpreted kernels both run by it. */

/** What `resume` gives for a work-item that has returned. Any greater number names the place where one waits. */
export const RETURNED = 0;

/** The work-items of one group, by their linear ids. */
export interface ScheduledGroup {
  readonly size: number;
  /** Runs a work-item until it must wait, and gives the place. */
  resume(item: number): number;
  /** All wait at `place`, and are about to go on. */
  passBarrier(place: number): void;
  /** If some may wait for less than the whole group: ends those waits that can end, and adds their items to `ready`. */
  releaseSome?(places: Int32Array, ready: number[]): void;
}

/**
 * Runs the group until all have returned, and then gives true. False means that they wait in different places, which
 * `places` then holds, one for each work-item.
 */
export function runScheduledGroup(group: ScheduledGroup, places: Int32Array): boolean {
  const { size } = group;
  for (;;) {
    for (let item = 0; item < size; item++) places[item] = group.resume(item);
    while (group.releaseSome !== undefined) {
      const ready: number[] = [];
      group.releaseSome(places, ready);
      if (ready.length === 0) break;
      for (const item of ready) places[item] = group.resume(item);
    }
    const place = places[0];
    for (let item = 1; item < size; item++) if (places[item] !== place) return false;
    if (place === RETURNED) return true;
    group.passBarrier(place);
  }
}
