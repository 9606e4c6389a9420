/** Which LLVM a module belongs to, and how that one spells its text. */
import { IrError } from '../diagnostics/diagnostic.js';
import { FEATURES } from './features.js';
import { NEWEST_RELEASE, OLDEST_RELEASE, type Release, RELEASES, type Releases } from './release.js';

/**
 * The releases that a module may be meant for: one, if it was stated or its bitcode names it, and else all that
 * its text allows. Ask `supports` before writing a construct, and `maySupport` before ruling one out.
 *
 * The printer follows the spellings here, so that output is readable by the compiler that wrote the input. What
 * varies from one place to the next (an `align` left out, the fields of a debug-info node, `byval` with or without
 * a type) is recorded at that place instead.
 */
export interface Dialect {
  /** LLVM itself; DXC, which is a fork of 3.7; or NVIDIA's libNVVM, which reads 7. */
  readonly family: 'llvm' | 'dxil' | 'nvvm';
  readonly oldest: Release;
  readonly newest: Release;
  /** `ptr`, rather than `i32*`. */
  readonly opaquePointers: boolean;
  /** An unnamed block is written `3:`, rather than left to the comment `; <label>:3`. */
  readonly numberedLabels: boolean;
  /** An unnamed argument is written `i32 %0`, rather than `i32`. */
  readonly numberedArguments: boolean;
  /** Variables are tracked by `#dbg_value` records, rather than by calls of `llvm.dbg.value`. */
  readonly debugRecords: boolean;
  /** A vector of equal numbers is written `splat (i32 1)`. */
  readonly splatConstants: boolean;
  /** `poison` may be written. Where it may not, a pass writes `undef` in its place. */
  readonly poison: boolean;
  /** An alias names its value type: `alias i32, i32* @g`, rather than `alias i32* @g`. */
  readonly aliasValueTypes: boolean;
  /** A decimal float has up to seven significant digits, as in LLVM 3.7, rather than six. */
  readonly sevenDigitFloats: boolean;
  /** A backslash in a string is written twice, rather than as `\5C`. */
  readonly doubledBackslash: boolean;
}

/** The release that each fork is of. */
const FORKS = { dxil: OLDEST_RELEASE, nvvm: 7 } as const;

/** The dialect that one release writes by default. */
export function dialectOfRelease(release: Release, family: Dialect['family'] = 'llvm'): Dialect {
  return {
    family,
    oldest: release,
    newest: release,
    opaquePointers: release >= 15,
    numberedLabels: release >= FEATURES.numberedLabels.since,
    numberedArguments: release >= FEATURES.numberedArguments.since,
    debugRecords: release >= FEATURES.debugRecords.since,
    splatConstants: release >= 20,
    poison: release >= FEATURES.poison.since,
    aliasValueTypes: release >= FEATURES.aliasValueTypes.since,
    sevenDigitFloats: release < 5,
    doubledBackslash: release >= 10,
  };
}

/** The dialects that three well-known releases write, for building a module from nothing. */
export const dialects: Readonly<Record<'dxil' | 'llvm14' | 'llvm22', Dialect>> = {
  dxil: dialectOfRelease(FORKS.dxil, 'dxil'),
  llvm14: dialectOfRelease(14),
  llvm22: dialectOfRelease(22),
};

/** The dialect of this name, in any letter case: `llvm3.7` to `llvm23`, `dxil` or `nvvm`. */
export function dialectNamed(name: string): Dialect | undefined {
  const lower = name.toLowerCase();
  if (lower === 'dxil' || lower === 'nvvm') return dialectOfRelease(FORKS[lower], lower);
  const release = RELEASES.find((each) => lower === `llvm${each}`);
  return release === undefined ? undefined : dialectOfRelease(release);
}

/** For readers: the dialect that the option `from` names, if it is given. */
export function statedDialect(name: string | undefined, file: string | undefined): Dialect | undefined {
  const dialect = name === undefined ? undefined : dialectNamed(name);
  if (name === undefined || dialect !== undefined) return dialect;
  const message = `'${name}' is not a dialect: write llvm${OLDEST_RELEASE} to llvm${NEWEST_RELEASE}, dxil or nvvm`;
  throw new IrError([{ severity: 'error', file, message }]);
}

/** `dxil`, `nvvm`, `llvm14`, or for a range `llvm12 to llvm16`. */
export function dialectName({ family, oldest, newest }: Dialect): string {
  if (family !== 'llvm') return family;
  return oldest === newest ? `llvm${oldest}` : `llvm${oldest} to llvm${newest}`;
}

/** Whether every release that the dialect may be has the construct, so that a pass may write it. */
export function supports(dialect: Dialect, releases: Releases): boolean {
  return releases.since <= dialect.oldest && dialect.newest <= releases.until;
}

/** Whether some release that the dialect may be has the construct. */
export function maySupport(dialect: Dialect, releases: Releases): boolean {
  return releases.since <= dialect.newest && dialect.oldest <= releases.until;
}

/**
 * Whether a module of the dialect can hold the construct. A range sets no upper bound: it ends where its spellings
 * were last written, and later releases still read those.
 */
export function accepts({ oldest, newest }: Dialect, releases: Releases): boolean {
  return (releases.isUpgraded || oldest <= releases.until) && (oldest < newest || releases.since <= newest);
}

/** Why a module of the dialect cannot hold `what`. */
export function describeAbsence(dialect: Dialect, what: string, releases: Releases): string {
  const isLater = releases.since > dialect.newest || releases.until === NEWEST_RELEASE;
  const history = isLater ? `it came with LLVM ${releases.since}` : `LLVM ${releases.until} was the last to have it`;
  return `${dialectName(dialect)} has no ${what}: ${history}`;
}

/** LLVM 3.7 allows some things that later releases do not. */
export function mayBeLlvm37(dialect: Dialect): boolean {
  return dialect.oldest === OLDEST_RELEASE;
}
