/** Lines up two sequences, in close to linear time however much they differ. */
import { diffArrays } from 'diff';

export type Pair<T> = readonly [before: T, after: T];

type Key = string | number;

/** The search for a shortest edit takes the length times this. Past it, rare keys cut the range up first. */
const MOST_EDITS = 128;
/** So they do with a longer range, which that search is slow even to start on. */
const LONGEST_SEARCHED = 1000;

/** Half-open ranges of both sequences. */
type Range = readonly [beforeStart: number, beforeEnd: number, afterStart: number, afterEnd: number];

/**
 * Pairs of items with equal keys, in the order of both sequences. What the first pair of key lists leaves between
 * its matches is tried with the next, so list the strictest first.
 */
export function align<T>(
  before: readonly T[],
  after: readonly T[],
  levels: readonly Pair<readonly Key[]>[],
): Pair<T>[] {
  const partners = new Int32Array(before.length).fill(-1);
  const whole: Range = [0, before.length, 0, after.length];
  const matches = (): Pair<number>[] => [...partners.entries()].filter(([, partner]) => partner >= 0);
  for (const keys of levels) {
    const pending = gapsOf(whole, matches());
    for (let range = pending.pop(); range !== undefined; range = pending.pop())
      for (const gap of alignRange(keys, range, partners)) pending.push(gap);
  }
  return matches().map(([i, j]) => [before[i], after[j]]);
}

function gapsOf([i, beforeEnd, j, afterEnd]: Range, matches: readonly Pair<number>[]): Range[] {
  const gaps: Range[] = [];
  for (const [nextI, nextJ] of [...matches, [beforeEnd, afterEnd]]) {
    if (i < nextI && j < nextJ) gaps.push([i, nextI, j, nextJ]);
    [i, j] = [nextI + 1, nextJ + 1];
  }
  return gaps;
}

/** Records matches in `partners`, and returns the ranges that may hold more. */
function alignRange(keys: Pair<readonly Key[]>, [i, beforeEnd, j, afterEnd]: Range, partners: Int32Array): Range[] {
  const [before, after] = keys;
  while (i < beforeEnd && j < afterEnd && before[i] === after[j]) partners[i++] = j++;
  while (i < beforeEnd && j < afterEnd && before[beforeEnd - 1] === after[afterEnd - 1])
    partners[--beforeEnd] = --afterEnd;
  if (i === beforeEnd || j === afterEnd) return [];
  const range: Range = [i, beforeEnd, j, afterEnd];
  const places = placesOfKeys(keys, range);
  const unique = places.filter(([left, right]) => left.length === 1 && right.length === 1);
  if (unique.length === 0 || beforeEnd - i + afterEnd - j <= LONGEST_SEARCHED) {
    const parts = diffArrays(before.slice(i, beforeEnd), after.slice(j, afterEnd), { maxEditLength: MOST_EDITS });
    for (const { added, removed, count } of parts ?? []) {
      if (added) j += count;
      else if (removed) i += count;
      else for (let k = 0; k < count; k++) partners[i++] = j++;
    }
    if (parts !== undefined) return [];
  }
  // Failing unique keys, the nth use of each key is likely to match its nth use on the other side.
  const likely = (unique.length > 0 ? unique : places)
    .flatMap(([left, right]) => left.slice(0, right.length).map((index, n): Pair<number> => [index, right[n]]))
    .sort((a, b) => a[0] - b[0]);
  const anchors = longestAscendingRun(likely);
  for (const [index, partner] of anchors) partners[index] = partner;
  return anchors.length === 0 ? [] : gapsOf(range, anchors);
}

/** For each key of the first sequence, where both have it. */
function placesOfKeys([before, after]: Pair<readonly Key[]>, range: Range): Pair<number[]>[] {
  const places = new Map<Key, Pair<number[]>>();
  for (let i = range[0]; i < range[1]; i++) {
    if (!places.has(before[i])) places.set(before[i], [[], []]);
    places.get(before[i])![0].push(i);
  }
  for (let j = range[2]; j < range[3]; j++) places.get(after[j])?.[1].push(j);
  return [...places.values()];
}

/** Patience sorting: the most pairs that ascend in their second member too. */
function longestAscendingRun(pairs: readonly Pair<number>[]): Pair<number>[] {
  const tops: number[] = [];
  const previous = pairs.map(([, value], index) => {
    let low = 0;
    for (let high = tops.length; low < high;) {
      const middle = (low + high) >>> 1;
      if (pairs[tops[middle]][1] < value) low = middle + 1;
      else high = middle;
    }
    tops[low] = index;
    return low === 0 ? -1 : tops[low - 1];
  });
  const run: Pair<number>[] = [];
  for (let index = tops.at(-1) ?? -1; index >= 0; index = previous[index]) run.push(pairs[index]);
  return run.reverse();
}

/** Applies a function to both members of a pair. */
export function both<T, U>(pair: Pair<T>, change: (member: T, side: 0 | 1) => U): Pair<U> {
  return [change(pair[0], 0), change(pair[1], 1)];
}
