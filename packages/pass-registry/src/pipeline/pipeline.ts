import type { Analysis } from '../definitions/analysis.js';
import type { OptionValues } from '../definitions/options.js';
import type { Pass } from '../definitions/pass.js';
import type { Registry } from '../registry/registry.js';

/** One step of a pipeline. `name` is how dumps and timings show it: `dce`, `verify`, `print<domtree>`. */
export type Step = { readonly name: string } & (
  | { readonly kind: 'pass'; readonly pass: Pass; readonly options: OptionValues }
  | { readonly kind: 'print' | 'require'; readonly analysis: Analysis; readonly options: OptionValues }
  | { readonly kind: 'verify' }
);

/** Steps in order, with the registry that they came from. It can be run on any number of modules. */
export interface Pipeline {
  readonly registry: Registry;
  readonly steps: readonly Step[];
}

/** Whether the step runs on each function, rather than once on the module. */
export function isFunctionStep(step: Step): boolean {
  if (step.kind === 'verify') return true;
  return step.kind === 'pass' ? step.pass.kind === 'function' : step.analysis.reads !== 'module';
}

/** Whether the step lets each body be released before the next is read. */
export function canStream(step: Step): boolean {
  return isFunctionStep(step) && !(step.kind === 'pass' && step.pass.kind === 'function' && step.pass.needs?.length);
}
