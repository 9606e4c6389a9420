/** Collects findings as plain data, once for each pair of places, so that those of several threads can be merged. */

/** The rules that a launch reports, with what each means. */
export const launchRules = [
  { name: 'data-race', description: 'Two work-items touch the same byte, one writes, and nothing orders them' },
  { name: 'out-of-bounds', description: 'An access is outside its buffer or variable' },
  { name: 'uninitialized-value', description: 'A value that was never written decides something or is a result' },
  { name: 'divergent-barrier', description: 'The work-items of a group do not all arrive at the same barrier' },
  { name: 'undefined-behavior', description: 'The kernel does something that has no meaning, or it aborts' },
  { name: 'unexpected-result', description: 'A buffer does not hold what the launch expects' },
] as const;

/** The name of one of `launchRules`. */
export type LaunchRule = (typeof launchRules)[number]['name'];

/**
 * A site is an instruction's number, doubled. The low bit is set for an atomic access.
 * Site 0 is the kernel as a whole.
 */
export const ATOMIC_SITE = 1;

export interface LoggedNote {
  readonly site: number;
  readonly message: string;
}

export interface LoggedFinding extends LoggedNote {
  readonly rule: LaunchRule;
  readonly notes: readonly LoggedNote[];
  /** The memory that it is about, if any. */
  readonly allocation?: number;
  count: number;
}

const RULE_NUMBERS = Object.fromEntries(launchRules.map(({ name }, index) => [name, index]));

export class FindingLog {
  readonly findings = new Map<number, LoggedFinding>();
  /** The allocations in which a read raced with the first write. What it read is not also reported as uninitialized. */
  readonly racedBeforeWritten = new Set<number>();

  /** Counts a finding. Only the first at its places is described. */
  add(
    rule: LaunchRule,
    site: number,
    otherSite: number,
    describe: () => Pick<LoggedFinding, 'message' | 'allocation'> & { notes?: readonly LoggedNote[] },
  ): void {
    const key = (Math.min(site, otherSite) * 2 ** 24 + Math.max(site, otherSite)) * 8 + RULE_NUMBERS[rule];
    const known = this.findings.get(key);
    if (known) known.count++;
    else this.findings.set(key, { rule, site, notes: [], ...describe(), count: 1 });
  }
}
