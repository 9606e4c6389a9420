/** LLVM's releases, and spans of them. */

/** A release of LLVM by its number: 3.7, 3.8, 3.9, and then 4, 5 and so on. Later ones compare greater. */
export type Release = number;

/** The oldest release that gpuir reads. DXC is a fork of it. */
export const OLDEST_RELEASE: Release = 3.7;

/** The newest release that gpuir reads. */
export const NEWEST_RELEASE: Release = 23;

/** Every release that gpuir reads, oldest first. */
export const RELEASES: readonly Release[] = [
  OLDEST_RELEASE,
  3.8,
  3.9,
  ...Array.from({ length: NEWEST_RELEASE - 3 }, (_, i) => i + 4),
];

/** The releases that have a construct. Both ends are included. */
export interface Releases {
  readonly since: Release;
  readonly until: Release;
  /** Later releases never write it, but still read it in text, as its successor. */
  readonly isUpgraded: boolean;
}

export function between(first: Release, last: Release): Releases {
  return { since: first, until: last, isUpgraded: false };
}

export function since(first: Release): Releases {
  return between(first, NEWEST_RELEASE);
}

export function until(last: Release): Releases {
  return between(OLDEST_RELEASE, last);
}

export function upgradedAfter(last: Release, first = OLDEST_RELEASE): Releases {
  return { since: first, until: last, isUpgraded: true };
}

export const ALWAYS: Releases = since(OLDEST_RELEASE);

/** The releases that have both. */
export function intersect(a: Releases, b: Releases): Releases {
  if (a === ALWAYS || b === ALWAYS) return a === ALWAYS ? b : a;
  const endsFirst = a.until === b.until ? (a.isUpgraded ? b : a) : a.until < b.until ? a : b;
  return { ...endsFirst, since: Math.max(a.since, b.since) };
}
