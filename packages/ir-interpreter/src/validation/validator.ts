/** Tests each pass as it runs, by running what it changed before and after. This is testing, not proof. */
import { type GlobalVariable, type IrFunction, verifyFunction, verifyModule } from '@gpuir/ir-core';
import { type Instrument, type Pass, type Registry, type StepRun, UsageError } from '@gpuir/pass-registry';
import type { Limits } from '../machine/machine.js';
import { CurrentProgram } from '../machine/program.js';
import { labelOfGlobal } from '../values/datum-text.js';
import { Baseline } from './baseline.js';
import { FunctionCheck, type Verdict } from './function-check.js';
import { functionsReaching, mayBeRead } from './global-uses.js';
import { ValidationError } from './validation-error.js';

/** How to validate. The limits are for each run of a function. */
export interface ValidatorOptions extends Limits {
  /** Where the meanings of a target's calls come from. */
  readonly registry: Registry;
  /** Decides all the inputs. By default 0. */
  readonly seed?: number;
  /** The most sets of inputs for each function. By default 100. */
  readonly runs?: number;
}

/** A function that a pass affected, by its printed name. */
export interface AffectedFunction {
  readonly pass: string;
  readonly function: string;
}

/** An affected function whose two versions could not be compared. */
export interface UncheckedFunction extends AffectedFunction {
  readonly reason: string;
}

/** How many of a private function's outermost callers are tried. */
const MAX_CALLERS = 8;
/** Metadata by which a function promises that its pointers differ. */
const ALIASING_METADATA = ['tbaa', 'alias.scope'];

/** An instrument for one run of a pipeline. It throws a `ValidationError` at the first counterexample. */
export class Validator implements Instrument {
  readonly needsWholeModule = true;
  private readonly agreed: AffectedFunction[] = [];
  private readonly undecided: UncheckedFunction[] = [];
  private current: CurrentProgram | undefined = undefined;
  private baseline: Baseline | undefined = undefined;
  private lastFunction: IrFunction | undefined = undefined;
  /** Invalid IR has no meaning, and is for the verifier to report. */
  private isValid = true;

  constructor(private readonly options: ValidatorOptions) {
    if (!((options.runs ?? 1) >= 1)) throw new UsageError(`validation needs at least one run, not ${options.runs}`);
  }

  /** Those that agreed on every input that the old version got through, of which there was at least one. */
  get checked(): readonly AffectedFunction[] {
    return this.agreed;
  }

  get unchecked(): readonly UncheckedFunction[] {
    return this.undecided;
  }

  /** Lines for the user: a warning for each unchecked function, then the counts. */
  summary(): string[] {
    const total = this.agreed.length + this.undecided.length;
    return [
      ...this.undecided.map(
        (each) => `warning: ${each.function} was not validated after '${each.pass}': ${each.reason}`,
      ),
      `validated ${this.agreed.length} of ${total} changed function${total === 1 ? '' : 's'}`,
    ];
  }

  beforeStep({ step, module, fn }: StepRun): void {
    if (step.kind !== 'pass') return;
    if (this.current?.module !== module) {
      this.current = new CurrentProgram(module, this.options.registry);
      this.isValid = verifyModule(module).length === 0;
    }
    if (this.lastFunction && this.lastFunction !== fn) this.current.forget(this.lastFunction);
    this.lastFunction = fn;
    this.baseline = this.isValid ? new Baseline(this.current, fn) : undefined;
  }

  afterStep({ step, module, fn }: StepRun, changed: boolean): void {
    if (step.kind !== 'pass' || !changed) return;
    this.isValid &&= (fn ? verifyFunction(fn) : verifyModule(module)).length === 0;
    const verdicts = this.isValid
      ? new StepCheck(step.pass, this.baseline!, this.current!, fn, this.options).verdicts()
      : (fn ? [fn] : module.definitions()).map(
          (each) => [labelOfGlobal(each), unchecked('the IR is not valid')] as const,
        );
    for (const [name, verdict] of verdicts) {
      if (verdict.kind === 'unchecked')
        this.undecided.push({ pass: step.name, function: name, reason: verdict.reason });
      else this.agreed.push({ pass: step.name, function: name });
    }
  }
}

function unchecked(reason: string): Verdict {
  return { kind: 'unchecked', reason };
}

/** The validation of one run of one pass. `only` is the function that a function pass ran on. */
class StepCheck {
  private readonly changedVariables: readonly GlobalVariable[];
  private readonly edited: readonly IrFunction[];
  private readonly usedFastMath: boolean;
  /** Whether the pass can know all that is done with a private global. */
  private readonly seesModule: boolean;
  private readonly observed = new Map<GlobalVariable, boolean>();
  private readonly known = new Map<IrFunction | undefined, Verdict>();

  constructor(
    private readonly pass: Pass,
    private readonly before: Baseline,
    private readonly after: CurrentProgram,
    private readonly only: IrFunction | undefined,
    private readonly options: ValidatorOptions,
  ) {
    this.seesModule = pass.kind === 'module' || (pass.needs?.length ?? 0) > 0;
    this.changedVariables = before.changedVariables();
    this.edited = [...before.codes]
      .filter(([fn, code]) => fn.isErased || fn.editCount !== code.editCount)
      .map(([fn]) => fn);
    this.usedFastMath = this.edited.some((fn) => before.usedFastMath(fn));
  }

  /** Throws at the first function that differs. */
  verdicts(): (readonly [name: string, verdict: Verdict])[] {
    const { only, changedVariables, before } = this;
    const users = only ? (changedVariables.length > 0 ? [only] : []) : functionsReaching(changedVariables, () => false);
    // What a private function did shows in its callers once it is gone, and so does what a new one does.
    const affected = [...new Set([...this.edited, ...users])].filter(
      (fn) => before.codes.has(fn) && !(fn.isErased && fn.hasLocalLinkage),
    );
    const verdicts = affected.map((fn) => [labelOfGlobal(fn), this.verdictOn(fn)] as const);
    const exported = changedVariables.find((variable) => !variable.hasLocalLinkage);
    if (exported === undefined || verdicts.some(([, { kind }]) => kind === 'agrees')) return verdicts;
    return [...verdicts, [labelOfGlobal(exported), this.require(undefined, labelOfGlobal(exported))]];
  }

  private verdictOn(fn: IrFunction): Verdict {
    if (fn.isErased || fn.isDeclaration) return unchecked('the pass removed its body');
    if (!this.seesModule || !fn.hasLocalLinkage) return this.require(fn, labelOfGlobal(fn));
    // A module pass may fit a private function to its callers, so only they can show it wrong.
    const verdict = this.check(fn);
    if (verdict.kind !== 'differs') return verdict;
    const callers = functionsReaching([fn], (each) => each.hasLocalLinkage).filter(
      (each) => !each.isDeclaration && (this.only || this.before.codes.has(each)),
    );
    if (callers.length === 0) return this.require(fn, labelOfGlobal(fn));
    for (const caller of callers.slice(0, MAX_CALLERS)) this.require(caller, labelOfGlobal(caller));
    return unchecked(`it differs, but on inputs that its callers may never give it (${verdict.difference})`);
  }

  private require(fn: IrFunction | undefined, name: string): Verdict {
    const verdict = this.check(fn);
    if (verdict.kind === 'differs') throw new ValidationError(this.pass.name, name, verdict.inputs, verdict.difference);
    return verdict;
  }

  private check(fn: IrFunction | undefined): Verdict {
    if (this.known.has(fn)) return this.known.get(fn)!;
    const { before, after, changedVariables, usedFastMath } = this;
    const { seed = 0, runs = 100, maxSteps, maxMemory, maxDepth } = this.options;
    const original = fn && before.codeOf(fn);
    const steps = original?.blocks.flatMap((block) => block.steps) ?? [];
    const subject = {
      original,
      changedVariables,
      mayAlias: !steps.some(({ instruction }) => ALIASING_METADATA.some((kind) => instruction.getMetadata(kind))),
      isExposed: (variable: GlobalVariable): boolean =>
        this.isObserved(variable) && !(this.seesModule && variable.hasLocalLinkage),
      isObserved: (variable: GlobalVariable): boolean => this.isObserved(variable),
    };
    const verdict = new FunctionCheck(subject, {
      before,
      after,
      usedFastMath,
      seed,
      runs,
      maxSteps,
      maxMemory,
      maxDepth,
    }).verdict();
    this.known.set(fn, verdict);
    return verdict;
  }

  private isObserved(variable: GlobalVariable): boolean {
    if (!this.observed.has(variable)) {
      const { isLocal, isConstant } = this.after.stateOf(variable);
      const isPrivateUse = isLocal && (isConstant || (this.seesModule && !mayBeRead(variable)));
      this.observed.set(variable, !variable.isErased && !variable.name.startsWith('llvm.') && !isPrivateUse);
    }
    return this.observed.get(variable)!;
  }
}
