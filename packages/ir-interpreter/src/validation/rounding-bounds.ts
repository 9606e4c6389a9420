/**
 * Measures how far rounding can move each number that a function shows. The old function is run again with every
 * operation that may round differently made wrong by a unit or two in the last place. That finds cancellation and
 * long sums alike, and a result that is much further off than any of those runs is not owed to rounding.
 */
import type { NumberType } from '@gpuir/ir-analysis';
import { floatToNumber } from '@gpuir/ir-core';
import type { Excuse } from './refinement.js';
import type { Dice } from './seeded-numbers.js';

/** How many times the largest deviation of a rerun the new function may be off. */
const MARGIN = 8;
const LARGEST_ERROR = 2;
const RANDOM_RERUNS = 14;

/** For each rerun, what gives each number's error. The first two are the most that errors can pile up. */
export function roundingErrors(dice: Dice): (() => number)[] {
  const random = (): number => dice.below(2 * LARGEST_ERROR + 1) - LARGEST_ERROR;
  return [() => LARGEST_ERROR, () => -LARGEST_ERROR, ...new Array<() => number>(RANDOM_RERUNS).fill(random)];
}

export class RoundingBounds {
  private readonly deviations = new Map<string, number>();

  /** Excuses every difference of a rerun, and remembers it. */
  readonly record: Excuse = (place, was, is, type) => {
    this.deviations.set(place, Math.max(this.deviations.get(place) ?? 0, deviationOf(was, is, type)));
    return true;
  };

  readonly allows: Excuse = (place, was, is, type) =>
    deviationOf(was, is, type) <= MARGIN * (this.deviations.get(place) ?? -1);
}

function deviationOf(was: bigint, is: bigint, type: NumberType): number {
  if (type.kind === 'integer') return Math.abs(Number(BigInt.asIntN(type.bits, is - was)));
  const deviation = Math.abs(floatToNumber(type.format, is) - floatToNumber(type.format, was));
  return Number.isNaN(deviation) ? Infinity : deviation;
}
