/** How a caller watches a run. Dumps, timings, statistics and validation are all instruments. */
import type { IrFunction, Module, Place } from '@gpuir/ir-core';
import type { FunctionReport } from '../definitions/analysis.js';
import type { Step } from '../pipeline/pipeline.js';

/** One run of one step: on a function, or with `fn` undefined on the whole module. */
export interface StepRun {
  readonly step: Step;
  readonly module: Module;
  readonly fn: IrFunction | undefined;
}

/** What a pass said. Read what you need of `at` at once: the pass may erase it next. */
export interface Remark {
  /** `applied` comes from `remark`, and `missed` from `decline`. */
  readonly kind: 'applied' | 'missed';
  readonly message: string;
  readonly at: Place | undefined;
}

/** Callbacks for a run. One that throws stops it. */
export interface Instrument {
  /** Set this if a callback reads bodies other than that of `run.fn`, so that none is released. */
  readonly needsWholeModule?: boolean;
  beforeStep?(run: StepRun): void;
  /** Called in the reverse order of the instruments, so that the last one wraps the step most tightly. */
  afterStep?(run: StepRun, changed: boolean): void;
  remark?(run: StepRun, remark: Remark): void;
  count?(run: StepRun, statistic: string, amount: number): void;
  /** The result of `print<analysis>`. */
  report?(run: StepRun, reports: readonly FunctionReport[]): void;
}
