/** Picks the steps that lead from a module's dialect to another, and puts them in order. */
import type { Dialect, Module } from '@gpuir/ir-core';
import type { Conversion } from './conversion.js';
import type { AttributeRewrite, ConversionStep } from './step.js';

/** The parts of the steps that a conversion runs, each list in its order. */
export interface Route {
  readonly types: readonly NonNullable<ConversionStep['typeDown']>[];
  readonly attributes: readonly AttributeRewrite[];
  readonly edits: readonly ((conversion: Conversion) => void)[];
}

/**
 * Text may fit a range of releases that has the wanted one inside it. Then both ways are taken, and each step finds
 * its construct or does nothing. `steps` are in the order of the way down within each release.
 */
export function routeOf(input: Module, wanted: Dialect, steps: readonly ConversionStep[]): Route {
  const { oldest, newest } = input.dialect;
  const release = wanted.newest;
  const ordered = steps.filter((step) => step.appliesTo?.(input, wanted) ?? true);
  const up = ordered
    .filter((step) => oldest < step.release && step.release <= release)
    .sort((a, b) => a.release - b.release);
  const down = ordered
    .filter((step) => release < step.release && step.release <= newest)
    .sort((a, b) => b.release - a.release);
  return {
    types: [...up.flatMap((step) => step.typeUp ?? []), ...down.flatMap((step) => step.typeDown ?? [])],
    attributes: [
      ...up.flatMap((step) => step.attributesUp ?? []),
      ...down.flatMap((step) => step.attributesDown ?? []),
    ],
    edits: [...up.flatMap((step) => step.up ?? []), ...down.flatMap((step) => step.down ?? [])],
  };
}
