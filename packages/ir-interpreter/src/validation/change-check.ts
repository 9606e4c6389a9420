/** Validates one change: picks the functions that it affects, and the assumptions under which each must agree. */
import type { IrFunction } from '@gpuir/ir-core';
import type { Code } from '../machine/code.js';
import type { Limits } from '../machine/machine.js';
import { labelOfGlobal } from '../values/datum-text.js';
import type { Change } from './change.js';
import { breachBetween, conventionsOf } from './conventions.js';
import { verdictOnExport } from './export-check.js';
import { differs, FunctionCheck, unchecked, type Verdict } from './function-check.js';
import { functionsReaching } from './global-uses.js';
import { isKnownToCompilers } from './library-names.js';
import { noveltiesOf } from './outline.js';
import { haveSameSignature } from './refinement.js';
import { Subjects } from './subjects.js';

/** The limits are for each run of a function. */
export interface CheckOptions extends Limits {
  /** Decides all the inputs. By default 0. */
  readonly seed?: number;
  /** The most sets of seeded inputs for each function; three times as many may be steered. By default 100. */
  readonly runs?: number;
  /** Nothing else will be linked in, so exported names may be dropped or made internal, as `internalize` does. */
  readonly wholeProgram?: boolean;
}

/** The verdict on a function or a variable, by its printed name. A counterexample may be found in its caller. */
export type NamedVerdict = readonly [name: string, verdict: Verdict];

/** How many of a private function's outermost callers are tried. */
const MAX_CALLERS = 8;

export class ChangeCheck {
  private readonly subjects: ReadonlyMap<boolean, Subjects>;
  private readonly known = new Map([false, true].map((each) => [each, new Map<IrFunction | undefined, Verdict>()]));

  constructor(
    private readonly change: Change,
    private readonly options: CheckOptions,
  ) {
    this.subjects = new Map([false, true].map((seesModule) => [seesModule, new Subjects(change, seesModule)]));
  }

  /** Each is worked out when it is asked for. */
  *verdicts(): Generator<NamedVerdict> {
    const { change } = this;
    const { only, changedVariables, before, after } = change;
    const now = changedVariables.map((variable) => after.variableOf(before.identityOf(variable))!);
    const users = only
      ? now.length > 0
        ? [only]
        : []
      : functionsReaching(now, () => false).flatMap((fn) => change.oldFormOf(fn) ?? []);
    for (const [name, old] of change.exports) {
      const verdict = verdictOnExport(name, old, change, this.options.wholeProgram === true, (...pair) =>
        this.verdictOnNewTarget(...pair),
      );
      if (verdict !== undefined) yield [old.label, verdict];
    }
    let hasAgreed = false;
    for (const fn of new Set([...change.edited, ...users])) {
      // What a private function did shows in its callers once it is gone, and so does what a new one does.
      const isGone = change.newFormOf(fn)?.isDeclaration !== false;
      if (before.codeOf(fn) === undefined || isGone) continue;
      const named = this.verdictOn(fn);
      hasAgreed ||= named[1].kind === 'agrees';
      yield named;
      if (fn !== only) after.forget(change.newFormOf(fn) ?? fn);
    }
    const exported = changedVariables.find(
      (variable) => !variable.hasLocalLinkage && !variable.name.startsWith('llvm.'),
    );
    if (change.changesStartUp)
      yield ['the constructors and destructors', this.check(undefined, change.seesModule !== false)];
    else if (exported && !hasAgreed)
      yield [labelOfGlobal(exported), this.check(undefined, change.seesModule !== false)];
  }

  /** An alias may be led to another function that does the same, as `mergefunc` does. */
  private verdictOnNewTarget(old: IrFunction, now: IrFunction, move: string): Verdict {
    const { before, after, seesModule } = this.change;
    const [was, is] = [before.codeOf(old), after.codeOf(now)];
    if (was === undefined || is === undefined) return unchecked(move);
    const verdict = this.breachBetween(old, now, false) ?? this.run([was, is], seesModule === true);
    if (verdict.kind !== 'differs') return verdict;
    if (seesModule === 'unknown' && verdict.inputs.length > 0 && this.run([was, is], true).kind !== 'differs') {
      return unchecked(`it differs, but only on values that private globals may never hold (${verdict.difference})`);
    }
    return { ...verdict, difference: `${move}: ${verdict.difference}` };
  }

  private verdictOn(fn: IrFunction): NamedVerdict {
    const { change } = this;
    const name = labelOfGlobal(fn);
    const newForm = change.newFormOf(fn)!;
    const breach = this.breachBetween(fn, newForm, newForm.hasLocalLinkage);
    if (breach !== undefined) return [name, breach];
    let verdict = this.check(fn, change.seesModule === true);
    if (change.seesModule === false || verdict.kind === 'agrees') return [name, verdict];
    const first = verdict;
    if (change.seesModule === 'unknown' && (first.kind === 'differs' || first.reason.startsWith('it differs'))) {
      verdict = this.check(fn, true);
    }
    const doubt = (reason: string): NamedVerdict => [
      name,
      first.kind === 'differs' ? unchecked(`it differs, but ${reason} (${first.difference})`) : first,
    ];
    // A module pass may fit a private function to its callers, so only they can show it wrong.
    const callers = newForm.hasLocalLinkage
      ? functionsReaching([newForm], (each) => each.hasLocalLinkage).flatMap((each) => change.oldFormOf(each) ?? [])
      : [];
    if (callers.length === 0) {
      // When `main` starts, private globals hold just what they were given.
      return verdict.kind === 'differs' || fn.name === 'main'
        ? [name, verdict]
        : doubt('only on values that private globals may never hold');
    }
    for (const caller of callers.filter((each) => !each.isDeclaration).slice(0, MAX_CALLERS)) {
      const through = this.check(caller, true);
      if (through.kind === 'differs') return [labelOfGlobal(caller), through];
    }
    return doubt('on inputs that its callers may never give it');
  }

  private check(fn: IrFunction | undefined, seesModule: boolean): Verdict {
    const known = this.known.get(seesModule)!;
    const { before, after } = this.change;
    if (!known.has(fn)) {
      known.set(fn, this.run(fn && [before.codeOf(fn)!, after.codeOf(this.change.newFormOf(fn)!)!], seesModule));
    }
    return known.get(fn)!;
  }

  private run(codes: readonly [Code, Code] | undefined, seesModule: boolean): Verdict {
    const { change } = this;
    const { before, after } = change;
    const mismatch = codes && this.compareInterfaces(...codes);
    if (mismatch !== undefined) return mismatch;
    const { seed = 0, runs = 100, maxSteps, maxMemory, maxDepth } = this.options;
    const mayRestOn = (callee: string): boolean => this.mayRestOn(callee, codes ?? []);
    const comparison = { before, after, mayRestOn, seed, runs, maxSteps, maxMemory, maxDepth };
    const novelties = codes ? noveltiesOf(...change.outlinesOf(codes[0].fn, codes[1].fn)) : [];
    return new FunctionCheck(this.subjects.get(seesModule)!.of(codes), comparison, novelties).verdict();
  }

  private breachBetween(old: IrFunction, now: IrFunction, isPrivate: boolean): Verdict | undefined {
    const skipsOwn = isPrivate || !haveSameSignature(old, now);
    const breach = breachBetween(this.change.conventionsOf(old), conventionsOf(now), skipsOwn);
    return breach === undefined ? undefined : differs(breach);
  }

  private compareInterfaces(old: Code, now: Code): Verdict | undefined {
    if (!haveSameSignature(old.fn, now.fn)) {
      return unchecked(`its type was ${old.fn.functionType}, and is now ${now.fn.functionType}`);
    }
    if (old.convention === now.convention || now.fn.hasLocalLinkage || this.change.isConversion) return undefined;
    const [from, to] = [old, now].map(({ convention }) => convention || 'ccc');
    return differs(`its calling convention was ${from}, and is now ${to}`);
  }

  private mayRestOn(name: string, codes: readonly Code[]): boolean {
    const { before, after, isConversion } = this.change;
    const [old, now] = [before, after].map(({ module }) => module.getFunction(name));
    if (old && now && old.isDeclaration !== now.isDeclaration) return true;
    if (isConversion && !(old && now)) return true;
    // A compiler may fold or replace a call whose result it knows, and we cannot tell whether it was right to.
    const callee = old ?? now;
    const computes = callee?.functionType.parameters.length !== 0 && callee?.functionType.returnType.kind !== 'void';
    const [was, is] = codes.map(({ callees }) => callees.filter((each) => each === name).length);
    return was !== is && (name.startsWith('llvm.') ? computes : isKnownToCompilers(name));
  }
}
