/**
 * Runs pipelines. Neighbouring function steps run function by function, so when there are no others each
 * body can be read, transformed, printed and let go before the next. Both ways give the same bytes.
 */
import { type Diagnostic, IrError, type IrFunction, type Module, printName } from '@gpuir/ir-core';
import { ModulePrinter } from '@gpuir/ir-core/internal';
import { canStream, isFunctionStep, type Pipeline, type Step } from '../pipeline/pipeline.js';
import { AnalysisCache } from './analysis-cache.js';
import type { Instrument } from './instrument.js';
import { blaming, PassError } from './pass-error.js';
import { StepRunner } from './step-runner.js';
import { Verification } from './verification.js';

/** How to run a pipeline. */
export interface RunOptions {
  /** When to verify: before and after all passes (the default), after each too, or only at a `verify` step. */
  readonly verify?: 'ends' | 'each' | 'never';
  readonly instruments?: readonly Instrument[];
}

/**
 * Runs the pipeline on the module, in place. Throws an `IrError` if the module was invalid, and a
 * `PassError` if a pass throws or makes it invalid.
 */
export function runPipeline(module: Module, pipeline: Pipeline, options: RunOptions = {}): void {
  new PipelineRun(module, pipeline, options).onWholeModule();
}

/**
 * Runs the pipeline and returns the module's text as chunks of bytes, or none if `print` is false. This
 * uses the module up: where it can, it holds only one function's body at a time.
 */
export function streamPipeline(
  module: Module,
  pipeline: Pipeline,
  options: RunOptions & { readonly print?: boolean } = {},
): Uint8Array[] {
  const printer = options.print === false ? undefined : new ModulePrinter(module);
  feedPipeline(module, pipeline, (fn) => printer?.printBody(fn), options);
  return printer?.finish() ?? [];
}

/** The bytes from `start` up to `end`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/**
 * As `streamPipeline`, but it holds no text. `append` takes the bytes as they are printed, which is out of order, and
 * must copy them, say to a temporary file, unless they are a view of the input. The module's text is the returned spans
 * of those bytes, one after another.
 */
export function spoolPipeline(
  module: Module,
  pipeline: Pipeline,
  append: (bytes: Uint8Array, isOfInput: boolean) => void,
  options: RunOptions = {},
): Span[] {
  const printer = new ModulePrinter(module, {}, append);
  feedPipeline(module, pipeline, (fn) => printer.printBody(fn), options);
  return printer.finishDraining();
}

/**
 * Runs the pipeline for a writer that takes one body at a time. Where bodies can be released, `take` gets each finished
 * one just before it is. Otherwise it gets none, and the module keeps them all.
 */
export function feedPipeline(
  module: Module,
  pipeline: Pipeline,
  take: (fn: IrFunction) => void,
  options: RunOptions = {},
): void {
  const run = new PipelineRun(module, pipeline, options);
  const keepsBodies =
    module._keepsBodies || module.takesBlockAddresses || options.instruments?.some((each) => each.needsWholeModule);
  if (keepsBodies || !pipeline.steps.every(canStream)) run.onWholeModule();
  else run.oneFunctionAtATime(take);
}

class PipelineRun {
  private readonly analyses: AnalysisCache;
  private readonly runner: StepRunner;
  private readonly verification: Verification;
  private readonly verify: NonNullable<RunOptions['verify']>;
  /** The steps that have edited each function, and the module, since it was last verified. */
  private readonly suspects = new Map<IrFunction | Module, Set<Step>>();

  constructor(
    private readonly module: Module,
    private readonly pipeline: Pipeline,
    { verify = 'ends', instruments = [] }: RunOptions,
  ) {
    this.analyses = new AnalysisCache(pipeline.registry);
    this.runner = new StepRunner(module, pipeline.registry, this.analyses, instruments);
    this.verification = new Verification(module);
    this.verify = verify;
  }

  onWholeModule(): void {
    this.module._loadBodies();
    if (this.verify !== 'never') this.check(undefined, () => this.verification.ofModule());
    const { steps } = this.pipeline;
    for (let start = 0, end = 1; start < steps.length; start = end++) {
      if (isFunctionStep(steps[start])) {
        while (end < steps.length && isFunctionStep(steps[end])) end++;
        const group = steps.slice(start, end);
        for (const fn of this.module.definitions()) this.runOnFunction(group, fn);
        this.checkHeader(group);
      } else {
        this.runOnModule(steps[start]);
      }
    }
    if (this.verify !== 'never') this.check(undefined, () => this.verification.ofModule());
  }

  oneFunctionAtATime(take: (fn: IrFunction) => void): void {
    const verifying = this.verify !== 'never';
    // After the first fault in the input no pass runs, but the rest is still verified, to report every error.
    let faults = verifying ? this.verification.ofHeader() : [];
    for (const fn of this.module.definitions()) {
      fn._load();
      const found = verifying ? this.verification.ofFunction(fn) : [];
      if (found.length > 0) faults = faults.concat(found);
      if (faults.length === 0) {
        this.runOnFunction(this.pipeline.steps, fn);
        take(fn);
      }
      this.analyses._forget(fn);
      fn._release();
    }
    if (faults.length > 0) throw new IrError(faults);
    this.checkHeader(this.pipeline.steps);
  }

  private runOnFunction(steps: readonly Step[], fn: IrFunction): void {
    for (const step of steps) {
      this.runner.run(step, fn, (changed) => {
        if (changed) for (const unit of [fn, this.module]) this.suspect(unit, step);
        if (step.kind === 'verify' || this.verify === 'each') this.check(fn, () => this.verification.ofFunction(fn));
      });
    }
    if (this.verify !== 'never') this.check(fn, () => this.verification.ofFunction(fn));
  }

  private runOnModule(step: Step): void {
    this.runner.run(step, undefined, (changed) => {
      if (changed) this.suspect(this.module, step);
      // Verifying now, and not at the end, keeps a later pass from being blamed for this one's fault.
      if (this.verify !== 'never') this.check(undefined, () => this.verification.ofModule());
    });
  }

  /** The header is verified once after a group of function steps: once for each function would be quadratic. */
  private checkHeader(steps: readonly Step[]): void {
    if (this.verify !== 'never' || steps.some((step) => step.kind === 'verify')) {
      this.check(undefined, () => this.verification.ofHeader());
    }
  }

  private suspect(unit: IrFunction | Module, step: Step): void {
    this.suspects.set(unit, (this.suspects.get(unit) ?? new Set<Step>()).add(step));
  }

  private check(fn: IrFunction | undefined, verify: () => readonly Diagnostic[]): void {
    const suspects = this.suspects.get(fn ?? this.module);
    this.suspects.delete(fn ?? this.module);
    if (suspects === undefined) {
      const faults = verify();
      if (faults.length > 0) throw new IrError(faults);
      return;
    }
    const accusation = (): string => {
      const culprits = [...suspects].map((step) => this.runner.describe(step)).join(' or ');
      const hint = suspects.size > 1 && fn ? ' (-verify-each tells which)' : '';
      return `${culprits} left invalid IR${fn ? ` in ${printName(fn)}` : ''}${hint}`;
    };
    // A pass that was never type-checked can build what the verifier cannot even read.
    const faults = blaming(() => `${accusation()}, perhaps with an operand that is not a value`, verify);
    if (faults.length > 0) throw new PassError(accusation(), faults);
  }
}
