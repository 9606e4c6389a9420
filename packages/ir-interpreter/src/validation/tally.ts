/** How much was validated, as plain numbers that add up over many files. */

/** A function counts once for each pass that changed it. */
export interface ValidationTally {
  readonly changed: number;
  /** Those of them on which some input reached a changed block, and none showed a difference. */
  readonly checked: number;
  /** Of the checked functions, in their old forms and their new ones. */
  readonly changedBlocks: number;
  readonly reachedBlocks: number;
}

/** The sum of the tallies. */
export function addTallies(tallies: readonly ValidationTally[]): ValidationTally {
  const sum = (field: keyof ValidationTally): number => tallies.reduce((total, each) => total + each[field], 0);
  return {
    changed: sum('changed'),
    checked: sum('checked'),
    changedBlocks: sum('changedBlocks'),
    reachedBlocks: sum('reachedBlocks'),
  };
}

/** Lines for the user. The share of blocks is given unless it is all of them. */
export function describeTally({ changed, checked, changedBlocks, reachedBlocks }: ValidationTally): string[] {
  const percent = Math.floor((100 * reachedBlocks) / changedBlocks);
  const share =
    reachedBlocks < changedBlocks
      ? `, reaching ${reachedBlocks} of their ${changedBlocks} changed blocks (${percent}%)`
      : '';
  return [`validated ${checked} of ${changed} changed function${changed === 1 ? '' : 's'}${share}`];
}

/** Why validation fails although it found no counterexample: it checked nothing, or with `strict`, not everything. */
export function validationFailure({ changed, checked }: ValidationTally, { strict = false } = {}): string | undefined {
  if (checked === changed) return undefined;
  if (checked === 0) return 'no changed function could be validated';
  const missing = changed - checked;
  return strict ? `${missing} changed function${missing === 1 ? '' : 's'} could not be validated` : undefined;
}
