/** Removes phis that choose nothing, because every entry is one value or the phi itself. */
import type { InstructionOf, Value } from '@gpuir/ir-core';

type Phi = InstructionOf<'phi'>;

/**
 * The one value that the phi can have, if there is just one. In a reachable block that value dominates the phi,
 * since the first arrival must bring it. `undef` counts as a value of its own here, or that would not hold.
 */
export function onlyValueOf(phi: Phi): Value | undefined {
  let only: Value | undefined;
  for (let i = 0; i < phi.operandCount; i += 2) {
    const value = phi.operand(i);
    if (value === phi || value === only) continue;
    if (only !== undefined) return undefined;
    only = value;
  }
  return only;
}

/** Replaces and erases those of the phis that are trivial, or become so as others go. Returns how many. */
export function eraseTrivialPhis(phis: readonly Phi[]): number {
  if (!phis.some((phi) => onlyValueOf(phi) !== undefined)) return 0;
  const given = new Set(phis);
  const pending = new Set(phis);
  let erased = 0;
  for (const phi of pending) {
    pending.delete(phi);
    const value = onlyValueOf(phi);
    if (value === undefined) continue;
    for (const { user } of phi.uses()) if (user !== phi && given.has(user as Phi)) pending.add(user as Phi);
    phi.replaceAllUsesWith(value);
    phi.erase();
    erased++;
  }
  return erased;
}
