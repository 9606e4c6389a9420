/** The outcomes that a run takes where LLVM allows several, and the record of where it had such a choice. */
import type { FloatType } from '@gpuir/ir-core';

/** How a run chooses. Without any of these it takes the plainest outcome. */
export interface Chooser {
  /** New bits for one use of undef. */
  undefBits?(width: number): bigint;
  /** The bits that `freeze` puts in place of undef or poison. Undefined keeps them all open. */
  frozenBits?(width: number): bigint | undefined;
  /** By how many units in the last place a number that may be rounded is moved. A zero's sign flips if positive. */
  roundingError?(): number;
}

/** Where a run could have gone otherwise. */
export class Choices {
  /** How many lanes `freeze` has picked a value for. */
  frozenLanes = 0;
  /** Some result might have been rounded differently. */
  mayRound = false;
  /** That was so because of a fast-math flag, and not only by the nature of an operation such as `fmuladd`. */
  usedFlags = false;
  /** Such an operation overflowed or underflowed, so another order of evaluation could give anything. */
  isUnbounded = false;
  /** Arithmetic flushed a subnormal number, which it would not have if it had been folded away. */
  hasFlushed = false;
  /** The types of the floats that were computed. */
  readonly floatTypes = new Set<FloatType>();
}
