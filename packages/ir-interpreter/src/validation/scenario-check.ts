/** Runs both forms of a function on one scenario, and decides whether a difference between them is a fault. */
import { printInstruction } from '@gpuir/ir-core';
import type { Chooser } from '../machine/choices.js';
import { ExecutionError } from '../machine/execution-error.js';
import type { Limits } from '../machine/machine.js';
import type { Program } from '../machine/program.js';
import type { ThreadObserver } from '../machine/thread.js';
import { lanesOf } from '../values/datum.js';
import { Refinement } from './refinement.js';
import { RoundingBounds, roundingErrors } from './rounding-bounds.js';
import type { Scenario } from './scenario.js';
import { type Subject, Trial, type TrialOptions } from './trial.js';

export type Outcome =
  | { readonly kind: 'agrees' }
  | { readonly kind: 'differs'; readonly inputs: readonly string[]; readonly difference: string }
  /** They differ, for a reason that may or may not be a fault. */
  | { readonly kind: 'unchecked'; readonly reason: string }
  /** The old function may do anything on these inputs, or does not get through them, so they say nothing. */
  | { readonly kind: 'skipped'; readonly reason: string; readonly isCutShort?: boolean };

/** The two programs, and what is known of the change from one to the other. */
export interface Comparison extends Limits {
  readonly before: Program;
  readonly after: Program;
  /** Whether the change may rest on what this function does, which the validator has had to make up. */
  mayRestOn(callee: string): boolean;
}

/** The new function may take this many times the steps of the old, and a few more. */
const SLOWDOWN = 20;
const SPARE_STEPS = 200_000;
/** How many values are tried for what `freeze` picks. */
const MOST_FROZEN_VALUES = 48;

const ASKS_ADDRESS_SPACE = /^llvm\.(amdgcn\.is\.(shared|private)|nvvm\.isspacep)/;

const AGREES: Outcome = { kind: 'agrees' };

export class ScenarioCheck {
  /** Of all its trials. */
  steps = 0;
  readonly before: Trial;
  after: Trial | undefined = undefined;
  readonly outcome: Outcome;

  constructor(
    private readonly subject: Subject,
    private readonly comparison: Comparison,
    private readonly scenario: Scenario,
    private readonly maxSteps: number,
    private readonly watched?: { readonly side: TrialOptions['side']; readonly step: ThreadObserver['step'] },
  ) {
    this.before = this.run({ side: 'before', observer: this.observerOf('before') });
    try {
      this.outcome = this.judge();
    } catch (error) {
      if (!(error instanceof ExecutionError)) throw error;
      this.outcome = { kind: 'unchecked', reason: error.message };
    }
  }

  private observerOf(side: TrialOptions['side']): TrialOptions['observer'] {
    return this.watched?.side === side ? { step: this.watched.step } : undefined;
  }

  private run(options: TrialOptions): Trial {
    const { comparison, subject, scenario } = this;
    const { maxMemory, maxDepth } = comparison;
    const maxSteps = options.side === 'before' ? this.maxSteps : this.allowance;
    const trial = new Trial(comparison[options.side], subject, scenario, { maxMemory, maxDepth, maxSteps, ...options });
    this.steps += trial.thread.steps;
    return trial;
  }

  private get allowance(): number {
    return Math.ceil(this.before.thread.steps) * SLOWDOWN + SPARE_STEPS;
  }

  private runNew(chooser: Chooser, observer?: TrialOptions['observer']): Trial {
    const dice = this.scenario.diceFor('undef');
    const undefBits = this.scenario.variesUndef ? (width: number): bigint => dice.bits(width) : undefined;
    const after = this.run({ side: 'after', first: this.before, chooser: { undefBits, ...chooser }, observer });
    // To run out of steps is to hang, but the other limits and what cannot be run prove nothing.
    const { error } = after;
    if (error && error.kind !== 'undefined-behavior' && after.thread.steps <= this.allowance) throw error;
    return after;
  }

  private rerunOld(chooser: Chooser): Trial {
    return this.run({ side: 'before', first: this.before, chooser });
  }

  private judge(): Outcome {
    const { before, scenario } = this;
    if (before.error)
      return { kind: 'skipped', reason: before.error.message, isCutShort: before.error.kind === 'limit' };
    const addressCount = scenario.addresses.count;
    let after = (this.after = this.runNew({}, this.observerOf('after')));
    let difference = differenceOf(before, after);
    if (difference === undefined && after.machine.choices.usedFlags && !before.machine.choices.mayRound) {
      // Only the new function has fast-math flags, so let it use them.
      after = this.runNew({ roundingError: () => 1 });
      difference = differenceOf(before, after)?.concat(', if its new fast-math flags are used');
    }
    if (difference === undefined) return AGREES;
    const sawNewAddress = scenario.addresses.count > addressCount;
    const inputs = [...scenario.drawn].map(([label, value]) => `${label} = ${value}`);
    const excuse = this.excuseFor(after);
    if (excuse !== undefined) return excuse;

    const doubt = (reason: string): Outcome => ({
      kind: 'unchecked',
      reason: `it differs, but may depend on ${reason} (${difference})`,
    });
    const lostLuck = scenario.addresses.luckyAlignments.size > 0 && after.machine.memory.sawMisalignment;
    if (sawNewAddress || lostLuck) return doubt('where memory is allocated');
    if (choseArguments(before, after)) return doubt('undef given to an external function');
    const unknown = [...before.unknownCallees, ...after.unknownCallees].find(
      (name) =>
        this.comparison.mayRestOn(name) || (ASKS_ADDRESS_SPACE.test(name) && after.promises.broken !== undefined),
    );
    if (unknown !== undefined) return doubt(`what @${unknown} does`);
    const { error } = after;
    const culprit =
      error?.instruction && difference.endsWith(error.message) ? `\n    ${printInstruction(error.instruction)}` : '';
    return { kind: 'differs', inputs, difference: difference + culprit };
  }

  /** Looks for another way in which the old function could have gone, and which the new one refines. */
  private excuseFor(after: Trial): Outcome | undefined {
    const { promises, machine } = this.before;
    const { frozenLanes, mayRound, isUnbounded, hasFlushed } = machine.choices;
    if (promises.broken !== undefined) return skipped(`undefined behavior: ${promises.broken}`);
    if (hasFlushed || after.machine.choices.hasFlushed) return skipped('a subnormal number may or may not be flushed');
    if (mayRound && (isUnbounded || after.machine.choices.isUnbounded))
      return skipped('fast arithmetic is out of range');
    return (
      (frozenLanes > 0 ? this.excuseByFreezing(after) : undefined) ??
      (mayRound ? this.excuseByRounding(after) : undefined)
    );
  }

  private excuseByRounding(after: Trial): Outcome | undefined {
    const { before } = this;
    const bounds = new RoundingBounds();
    for (const roundingError of roundingErrors(this.scenario.diceFor('rounding'))) {
      const rerun = this.rerunOld({ roundingError });
      if (rerun.error || new Refinement(before, rerun, bounds.record).firstDifference() !== undefined) {
        return skipped('rounding decides what it does');
      }
      const isWithin = new Refinement(before, after, bounds.allows).firstDifference() === undefined;
      if (isWithin && after.promises.broken === undefined) return AGREES;
    }
    return undefined;
  }

  /** A pass that drops or moves a `freeze` has in effect picked some value that one of the two forms computes. */
  private excuseByFreezing(after: Trial): Outcome | undefined {
    const open = this.rerunOld({ frozenBits: () => undefined });
    if (!open.error && !choseArguments(open, after) && differenceOf(open, after) !== undefined) return undefined;
    const values = new Set([0n, 1n, -1n, ...this.scenario.harvest.integers]);
    const observer: TrialOptions['observer'] = {
      step(step, thread) {
        const operands = values.size > MOST_FROZEN_VALUES ? [] : lanesOf(thread.read(thread.frame, step.operands));
        for (const lane of operands) if (typeof lane === 'bigint') values.add(lane);
      },
    };
    this.runNew({}, observer);
    this.run({ side: 'before', first: this.before, observer });
    for (const value of [...values].slice(0, MOST_FROZEN_VALUES)) {
      const rerun = this.rerunOld({ frozenBits: () => value });
      if (rerun.error) return skipped(rerun.error.message);
      if (differenceOf(rerun, after) === undefined) return AGREES;
    }
    const hasTriedAll = this.before.machine.choices.frozenLanes === 1 && values.size <= MOST_FROZEN_VALUES;
    return hasTriedAll ? undefined : skipped("what 'freeze' picks decides what it does");
  }
}

function skipped(reason: string): Outcome {
  return { kind: 'skipped', reason };
}

function differenceOf(before: Trial, after: Trial): string | undefined {
  const broken = before.promises.broken === undefined ? after.promises.broken : undefined;
  return new Refinement(before, after).firstDifference() ?? (broken && `it now breaks a promise: ${broken}`);
}

/** Whether the pass may have put a value for an undef argument of a pure call, which then got another result. */
function choseArguments(before: Trial, after: Trial): boolean {
  const surplus = new Map<string, number>();
  for (const { key } of before.queries.all) surplus.set(key, (surplus.get(key) ?? 0) + 1);
  for (const { key } of after.queries.all) surplus.set(key, (surplus.get(key) ?? 0) - 1);
  const gained = after.queries.all.filter(({ key }) => surplus.get(key)! < 0);
  const refinement = new Refinement(before, after);
  return before.queries.all.some(
    (old) =>
      old.isOpen &&
      surplus.get(old.key)! > 0 &&
      gained.some((query) => query.callee === old.callee && refinement.valuesRefine(old.values, query.values)),
  );
}
