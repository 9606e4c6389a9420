/** Runs one function before and after a pass on many scenarios, and reaches a verdict. */
import { printInstruction } from '@gpuir/ir-core';
import { ExecutionError } from '../machine/execution-error.js';
import type { Limits } from '../machine/machine.js';
import type { Program } from '../machine/program.js';
import { Refinement } from './refinement.js';
import { Scenario } from './scenario.js';
import { harvestOf } from './seeded-numbers.js';
import { type Subject, Trial } from './trial.js';

export type Verdict =
  | { readonly kind: 'agrees' }
  | { readonly kind: 'differs'; readonly inputs: readonly string[]; readonly difference: string }
  | { readonly kind: 'unchecked'; readonly reason: string };

/** `skipped`: the old function does not get through these inputs, so they say nothing. */
type Outcome = Verdict | { readonly kind: 'skipped'; readonly error: ExecutionError };

export interface Comparison extends Limits {
  readonly before: Program;
  readonly after: Program;
  readonly seed: number;
  readonly runs: number;
  /** Whether the pass rewrote any arithmetic that has fast-math flags. */
  readonly usedFastMath: boolean;
}

/** Most inputs get few steps, since one that makes a loop long shows no more than one that makes it short. */
const QUICK_STEPS = 20_000;
const QUICK_BUDGET = 300_000;
const PATIENT_STEPS = 2_000_000;
const PATIENT_RUNS = 2;
/** Enough to vary the filler of undef and the state of globals, for a function that has no other input. */
const RUNS_WITHOUT_INPUT = 3;
const TOLERANCE = 1 / 256;

export class FunctionCheck {
  private steps = 0;

  constructor(
    private readonly subject: Subject,
    private readonly comparison: Comparison,
  ) {}

  verdict(): Verdict {
    const { runs, maxSteps = PATIENT_STEPS } = this.comparison;
    let outcomes = this.outcomes(runs, Math.min(QUICK_STEPS, maxSteps), QUICK_BUDGET);
    const isCutShort = (outcome: Outcome): boolean => outcome.kind === 'skipped' && outcome.error.kind === 'limit';
    if (outcomes.every(({ kind }) => kind === 'skipped') && outcomes.some(isCutShort)) {
      outcomes = [...this.outcomes(Math.min(runs, PATIENT_RUNS), maxSteps, Infinity), ...outcomes];
    }
    for (const kind of ['differs', 'unchecked', 'agrees']) {
      const found = outcomes.find((outcome) => outcome.kind === kind);
      if (found !== undefined && found.kind !== 'skipped') return found;
    }
    const [first] = outcomes.flatMap((outcome) => (outcome.kind === 'skipped' ? outcome.error : []));
    return { kind: 'unchecked', reason: `no input got through it before the pass (${first.message})` };
  }

  private outcomes(runs: number, maxSteps: number, budget: number): Outcome[] {
    const { after, seed } = this.comparison;
    const { original } = this.subject;
    const harvest = harvestOf(original ? [original, after.codeOf(original.fn)!] : []);
    const outcomes: Outcome[] = [];
    let hasInput = false;
    for (let index = 0; index < runs && this.steps < budget && (hasInput || index < RUNS_WITHOUT_INPUT); index++) {
      const scenario = new Scenario(seed, index, harvest);
      outcomes.push(this.outcomeOf(scenario, maxSteps));
      if (outcomes[index].kind === 'differs') break;
      hasInput ||= scenario.drawn.size > 0;
    }
    return outcomes;
  }

  private outcomeOf(scenario: Scenario, maxSteps: number): Outcome {
    try {
      return this.compare(scenario, maxSteps);
    } catch (error) {
      if (error instanceof ExecutionError) return { kind: 'unchecked', reason: error.message };
      throw error;
    }
  }

  private compare(scenario: Scenario, maxSteps: number): Outcome {
    const { subject, comparison } = this;
    const { maxMemory, maxDepth } = comparison;
    const runOld = (blursFastMath: boolean): Trial =>
      new Trial(comparison.before, subject, scenario, {
        maxMemory,
        maxDepth,
        maxSteps,
        outcomes: 'every',
        blursFastMath,
      });
    const before = runOld(false);
    this.steps += before.thread.steps;
    if (before.error) return { kind: 'skipped', error: before.error };

    const addressCount = scenario.addresses.count;
    const allowance = Math.ceil(before.thread.steps) * 20 + 10 * QUICK_STEPS;
    const after = new Trial(
      comparison.after,
      subject,
      scenario,
      {
        maxMemory,
        maxDepth,
        maxSteps: allowance,
        outcomes: 'one',
      },
      before,
    );
    const sawNewAddress = scenario.addresses.count > addressCount;
    const inputs = [...scenario.drawn].map(([label, value]) => `${label} = ${value}`);
    const { error } = after;
    // To run out of steps is to hang, but the other limits and what cannot be run prove nothing.
    if (error && error.kind !== 'undefined-behavior' && after.thread.steps <= allowance) throw error;
    const difference = new Refinement(before, after).firstDifference();
    if (difference === undefined) return { kind: 'agrees' };

    const doubt = (reason: string): Verdict => ({ kind: 'unchecked', reason: `${reason} (${difference})` });
    const lostLuck = scenario.addresses.luckyAlignments.size > 0 && after.machine.memory.sawMisalignment;
    if (sawNewAddress || lostLuck) return doubt('it differs, but may depend on where memory is allocated');
    if (choseArguments(before, after))
      return doubt('it differs, but may depend on undef given to an external function');
    if (comparison.usedFastMath && (before.machine.tookLiberty || after.machine.tookLiberty)) {
      const blurred = runOld(true);
      if (blurred.error || choseArguments(blurred, after) || !new Refinement(blurred, after).firstDifference()) {
        const isClose = new Refinement(before, after, TOLERANCE).firstDifference() === undefined;
        return isClose ? { kind: 'agrees' } : doubt('it differs, but only where fast-math flags leave the result open');
      }
    }
    const culprit =
      error?.instruction && difference.endsWith(error.message) ? `\n    ${printInstruction(error.instruction)}` : '';
    return { kind: 'differs', inputs, difference: difference + culprit };
  }
}

/** Whether the pass may have put a value for an undef argument of a pure call, which then got another result. */
function choseArguments(before: Trial, after: Trial): boolean {
  const surplus = new Map<string, number>();
  for (const { key } of before.queries) surplus.set(key, (surplus.get(key) ?? 0) + 1);
  for (const { key } of after.queries) surplus.set(key, (surplus.get(key) ?? 0) - 1);
  const gained = after.queries.filter(({ key }) => surplus.get(key)! < 0);
  const refinement = new Refinement(before, after);
  return before.queries.some(
    (old) =>
      old.isOpen &&
      surplus.get(old.key)! > 0 &&
      gained.some((query) => query.callee === old.callee && refinement.valuesRefine(old.values, query.values)),
  );
}
