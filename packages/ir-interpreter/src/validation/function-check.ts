/** Runs one function before and after a change on many scenarios, and reaches a verdict. */
import { Coverage } from './coverage.js';
import type { Novelty } from './outline.js';
import { type Comparison, type Outcome, ScenarioCheck } from './scenario-check.js';
import { Scenario } from './scenario.js';
import { harvestOf } from './seeded-numbers.js';
import { type Attempt, Steering } from './steering.js';
import type { Subject } from './trial.js';

export type Verdict =
  | { readonly kind: 'agrees'; readonly changedBlocks: number; readonly reachedBlocks: number }
  | Extract<Outcome, { kind: 'differs' | 'unchecked' }>;

export function unchecked(reason: string): Verdict {
  return { kind: 'unchecked', reason };
}

/** For a difference that takes no input to show. */
export function differs(difference: string): Verdict {
  return { kind: 'differs', inputs: [], difference };
}

/** Most inputs get few steps, since one that makes a loop long shows no more than one that makes it short. */
const QUICK_STEPS = 20_000;
const QUICK_BUDGET = 600_000;
const STEERING_BUDGET = 600_000;
const STEERED_RUNS_PER_RUN = 3;
const PATIENT_STEPS = 2_000_000;
const PATIENT_RUNS = 2;
/** Enough to vary undef, the state of globals and the linker's choices, for a function that has no other input. */
const RUNS_WITHOUT_INPUT = 3;

export class FunctionCheck {
  private steps = 0;
  private readonly outcomes: Outcome[] = [];
  /** Of the old form and of the new. */
  private readonly coverages: readonly Coverage[];

  constructor(
    private readonly subject: Subject,
    private readonly comparison: Comparison & { readonly seed: number; readonly runs: number },
    novelties: readonly Novelty[],
  ) {
    this.coverages = subject.codes?.map((code, side) => new Coverage(code, novelties[side])) ?? [];
  }

  verdict(): Verdict {
    const { outcomes, coverages } = this;
    const { runs, maxSteps = PATIENT_STEPS } = this.comparison;
    const quickSteps = Math.min(QUICK_STEPS, maxSteps);
    this.runSeeded(runs, quickSteps, QUICK_BUDGET);
    if (
      outcomes.every(({ kind }) => kind === 'skipped') &&
      outcomes.some((each) => each.kind === 'skipped' && each.isCutShort)
    ) {
      this.runSeeded(Math.min(runs, PATIENT_RUNS), maxSteps, Infinity);
    } else {
      for (const coverage of coverages) this.steer(coverage, (runs * STEERED_RUNS_PER_RUN) / 2, quickSteps);
    }
    const fault =
      outcomes.find((each) => each.kind === 'differs') ?? outcomes.find((each) => each.kind === 'unchecked');
    if (fault !== undefined) return fault;
    if (!outcomes.some(({ kind }) => kind === 'agrees')) {
      const skips = outcomes.filter((each) => each.kind === 'skipped');
      const { reason } = skips.filter((each) => each.isCutShort).at(-1) ?? skips[0];
      return { kind: 'unchecked', reason: `no input got through it before the change (${reason})` };
    }
    const changedBlocks = coverages.reduce((sum, { changed }) => sum + changed.length, 0);
    const reachedBlocks = coverages.reduce((sum, { reachedCount }) => sum + reachedCount, 0);
    if (changedBlocks === 0 || reachedBlocks > 0) return { kind: 'agrees', changedBlocks, reachedBlocks };
    return { kind: 'unchecked', reason: 'no input reached a block that changed' };
  }

  private get hasCounterexample(): boolean {
    return this.outcomes.at(-1)?.kind === 'differs';
  }

  private runSeeded(runs: number, maxSteps: number, budget: number): void {
    const harvest = harvestOf(this.subject.codes ?? []);
    let hasInput = false;
    for (let index = 0; index < runs && this.steps < budget && (hasInput || index < RUNS_WITHOUT_INPUT); index++) {
      const scenario = new Scenario(this.comparison.seed, index, harvest);
      this.record(scenario, new ScenarioCheck(this.subject, this.comparison, scenario, maxSteps));
      if (this.hasCounterexample) return;
      hasInput ||= scenario.drawn.size > 0;
    }
  }

  private steer(coverage: Coverage, runs: number, maxSteps: number): void {
    const [lastRun, lastStep] = [this.outcomes.length + runs, this.steps + STEERING_BUDGET / 2];
    const side = coverage === this.coverages[0] ? 'before' : 'after';
    const attempt: Attempt = (scenario, step) => {
      if (this.hasCounterexample || this.outcomes.length >= lastRun || this.steps >= lastStep) return false;
      this.record(scenario, new ScenarioCheck(this.subject, this.comparison, scenario, maxSteps, { side, step }));
      return true;
    };
    new Steering(coverage, attempt).run();
  }

  private record(scenario: Scenario, { steps, outcome, before, after }: ScenarioCheck): void {
    this.steps += steps;
    this.outcomes.push(outcome);
    if (outcome.kind !== 'agrees') return;
    [before, after!].forEach((trial, side) => this.coverages[side]?.add(trial.entered, scenario));
  }
}
