/** Removes phis that choose nothing, because every entry is one value or the phi itself. */
import type { InstructionOf, Value } from '@gpuir/ir-core';

/**
 * The one value that the phi can have, if there is just one. In a reachable block that value dominates the phi,
 * since the first arrival must bring it. `undef` counts as a value of its own here, or that would not hold.
 */
export function onlyValueOf(phi: InstructionOf<'phi'>): Value | undefined {
  let only: Value | undefined;
  for (let i = 0; i < phi.operandCount; i += 2) {
    const value = phi.operand(i);
    if (value === phi || value === only) continue;
    if (only !== undefined) return undefined;
    only = value;
  }
  return only;
}

/** Replaces and erases the phi, which must be reachable, if it is trivial. Says whether it did. */
export function eraseIfTrivial(phi: InstructionOf<'phi'>): boolean {
  const value = onlyValueOf(phi);
  if (value === undefined) return false;
  phi.replaceAllUsesWith(value);
  phi.erase();
  return true;
}
