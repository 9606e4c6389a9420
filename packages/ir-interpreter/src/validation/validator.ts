/** Tests each pass as it runs, or a second module against a first, by running what changed. This is testing, not proof. */
import { IrError, type IrFunction, type Module, verifyFunction, verifyModule } from '@gpuir/ir-core';
import { type Instrument, type Registry, type StepRun, UsageError } from '@gpuir/pass-registry';
import { CurrentProgram } from '../machine/program.js';
import { labelOfGlobal } from '../values/datum-text.js';
import { Baseline } from './baseline.js';
import { ChangeCheck, type CheckOptions, type NamedVerdict } from './change-check.js';
import { changeBetween } from './module-pair.js';
import { Outliner } from './outline.js';
import { addTallies, describeTally, type ValidationTally } from './tally.js';
import { ValidationError } from './validation-error.js';

/** How to validate. The limits are for each run of a function. */
export interface ValidatorOptions extends CheckOptions {
  /** Where the meanings of a target's calls come from. */
  readonly registry: Registry;
  /**
   * For two modules: the second was made one function at a time, with no knowledge of callers or of what private
   * globals hold. A difference that only such knowledge would excuse is then a counterexample.
   */
  readonly functionPasses?: boolean;
}

/** A function that a pass affected, by its printed name. */
export interface AffectedFunction {
  /** '' where two modules were compared, and no pass was named. */
  readonly pass: string;
  readonly function: string;
}

/** An affected function on which no input showed a difference. Its blocks are counted in both of its forms. */
export interface CheckedFunction extends AffectedFunction {
  readonly changedBlocks: number;
  readonly reachedBlocks: number;
}

/** An affected function whose two versions could not be compared. */
export interface UncheckedFunction extends AffectedFunction {
  readonly reason: string;
}

/** What validation has found. */
export class ValidationReport {
  /** Those that agreed on every input that the old version got through, of which one reached a changed block. */
  readonly checked: CheckedFunction[] = [];
  readonly unchecked: UncheckedFunction[] = [];
  readonly counterexamples: ValidationError[] = [];

  get tally(): ValidationTally {
    const { checked, unchecked, counterexamples } = this;
    const others = {
      changed: unchecked.length + counterexamples.length,
      checked: 0,
      changedBlocks: 0,
      reachedBlocks: 0,
    };
    return addTallies([others, ...checked.map((each) => ({ ...each, changed: 1, checked: 1 }))]);
  }

  /** A warning for each function that was not checked. */
  warnings(): string[] {
    return this.unchecked.map(
      (each) => `warning: ${each.function} was not validated${each.pass && ` after '${each.pass}'`}: ${each.reason}`,
    );
  }

  /** Lines for the user: the warnings, then the counts. */
  summary(): string[] {
    return [...this.warnings(), ...describeTally(this.tally)];
  }
}

/** To run one of these passes is to say that the module's other names are not wanted. */
const NARROWING: readonly string[] = ['internalize', 'extract'];

function addVerdict(report: ValidationReport, pass: string, [name, verdict]: NamedVerdict): void {
  const affected = { pass, function: name };
  if (verdict.kind === 'unchecked') {
    report.unchecked.push({ ...affected, reason: verdict.reason });
  } else if (verdict.kind === 'agrees') {
    report.checked.push({ ...affected, changedBlocks: verdict.changedBlocks, reachedBlocks: verdict.reachedBlocks });
  } else if (!report.counterexamples.some(({ subject }) => subject === name)) {
    report.counterexamples.push(new ValidationError(pass, name, verdict.inputs, verdict.difference));
  }
}

function requireRuns({ runs = 1 }: ValidatorOptions): void {
  if (!(runs >= 1)) throw new UsageError(`validation needs at least one run, not ${runs}`);
}

function verdictsOn(before: Module, after: Module, options: ValidatorOptions): Iterable<NamedVerdict> {
  const faults = [before, after].flatMap((module) => verifyModule(module));
  if (faults.length > 0) throw new IrError(faults);
  const change = changeBetween(before, after, options.registry, options.functionPasses ? false : 'unknown');
  return new ChangeCheck(change, options).verdicts();
}

/**
 * Looks for inputs on which `after` does not refine `before`, in every function that differs. Functions and globals
 * are paired by name, and the dialects may differ. Throws an `IrError` if either module is invalid.
 */
export function compareModules(before: Module, after: Module, options: ValidatorOptions): ValidationReport {
  requireRuns(options);
  const report = new ValidationReport();
  for (const verdict of verdictsOn(before, after, options)) addVerdict(report, '', verdict);
  return report;
}

/** An instrument for one run of a pipeline. It throws a `ValidationError` at the first counterexample. */
export class Validator extends ValidationReport implements Instrument {
  readonly needsWholeModule = true;
  private readonly outliner = new Outliner();
  private current: CurrentProgram | undefined = undefined;
  private baseline: Baseline | undefined = undefined;
  private lastFunction: IrFunction | undefined = undefined;
  /** Invalid IR has no meaning, and is for the verifier to report. */
  private isValid = true;

  constructor(private readonly options: ValidatorOptions) {
    super();
    requireRuns(options);
  }

  /** Checks a step that makes a new module, such as a conversion. `pass` names that step. */
  compare(before: Module, after: Module, pass: string): void {
    this.record(pass, verdictsOn(before, after, this.options));
  }

  beforeStep({ step, module, fn }: StepRun): void {
    if (step.kind !== 'pass') return;
    if (this.current?.module !== module) {
      this.current = new CurrentProgram(module, this.options.registry);
      this.isValid = verifyModule(module).length === 0;
    }
    if (this.lastFunction && this.lastFunction !== fn) this.current.forget(this.lastFunction);
    this.lastFunction = fn;
    this.baseline = this.isValid ? new Baseline(this.current, fn, this.outliner) : undefined;
  }

  afterStep({ step, module, fn }: StepRun, changed: boolean): void {
    if (step.kind !== 'pass' || !changed) return;
    this.isValid &&= (fn ? verifyFunction(fn) : verifyModule(module)).length === 0;
    if (this.isValid) {
      const seesModule = step.pass.kind === 'module' || (step.pass.needs?.length ?? 0) > 0;
      const change = this.baseline!.change(seesModule);
      const { name } = step.pass;
      // `extract` is also asked to drop the constructors that the function does not need.
      const changesStartUp = change.changesStartUp && name !== 'extract';
      const options = { ...this.options, wholeProgram: this.options.wholeProgram || NARROWING.includes(name) };
      return this.record(step.name, new ChangeCheck({ ...change, changesStartUp }, options).verdicts());
    }
    for (const each of fn ? [fn] : module.definitions()) {
      this.unchecked.push({ pass: step.name, function: labelOfGlobal(each), reason: 'the IR is not valid' });
    }
  }

  private record(pass: string, verdicts: Iterable<NamedVerdict>): void {
    for (const verdict of verdicts) {
      addVerdict(this, pass, verdict);
      if (verdict[1].kind === 'differs') throw this.counterexamples.find(({ subject }) => subject === verdict[0])!;
    }
  }
}
