/** Decides what the world around a function may do: which globals it sees and writes, and what it may point at. */
import { baseAndOffsetOf } from '@gpuir/ir-analysis';
import { type GlobalValue, type GlobalVariable, isSized } from '@gpuir/ir-core';
import type { Code } from '../machine/code.js';
import type { Change } from './change.js';
import { functionsReaching, isHandedOut, mayBeRead, variablesNamedBy } from './global-uses.js';
import type { GlobalPlace } from './inputs.js';
import { haveSameLanes, haveSameSignature } from './refinement.js';
import type { Subject } from './trial.js';

/** Besides the constant offsets that a function names, a pointer into a global is tried at these. */
const LIKELY_OFFSETS = [0, 0, 4, 8];

const MOST_FORERUNNERS = 8;

/** The subjects of one change, for a pass that does or does not see the whole module. */
export class Subjects {
  private readonly observed = new Map<unknown, boolean>();
  private readonly exposed = new Map<unknown, boolean>();
  private readonly changedVariables: readonly unknown[];
  private readonly runsConstructors: boolean;

  constructor(
    private readonly change: Change,
    private readonly seesModule: boolean,
  ) {
    const { before, after, changesStartUp } = change;
    const isProgramData = (variable: GlobalVariable): boolean => !variable.name.startsWith('llvm.');
    this.changedVariables = change.changedVariables.filter(isProgramData).map((each) => before.identityOf(each));
    const hasConstructors = [before, after].some((program) => program.variableNamed('llvm.global_ctors'));
    this.runsConstructors = hasConstructors && (changesStartUp || this.changedVariables.length > 0);
  }

  /** Without codes, the subject is the program's start and end. */
  of(codes: Subject['codes']): Subject {
    const { change, changedVariables, runsConstructors } = this;
    const { before, after } = change;
    const isOpen = (global: GlobalValue | undefined): boolean =>
      global?.isInterposable === true && !global.isDeclaration;
    return {
      codes,
      changedVariables,
      runsConstructors,
      forerunners: codes ? this.forerunnersOf(codes) : [],
      globalPlaces: codes ? this.placesIn(codes) : [],
      hasPoison: [before, after].every(({ module }) => module.dialect.newest >= 12),
      isReplaceable: ({ name }) => [before, after].every(({ module }) => isOpen(module.getGlobal(name))),
      keepsInitializer: (identity) => runsConstructors || changedVariables.includes(identity),
      isExposed: (identity) => this.isExposed(identity),
      isObserved: (identity) => this.isObserved(identity),
    };
  }

  private isExposed(identity: unknown): boolean {
    if (!this.exposed.has(identity)) {
      const isHidden = (variable: GlobalVariable): boolean => variable.hasLocalLinkage && !isHandedOut(variable);
      this.exposed.set(
        identity,
        this.isObserved(identity) && !(this.seesModule && isHidden(this.change.after.variableOf(identity)!)),
      );
    }
    return this.exposed.get(identity)!;
  }

  /** A pass that gives a variable another initializer may rely on which function runs first, so then there are none. */
  private forerunnersOf([old, { fn }]: readonly [Code, Code]): Subject['forerunners'] {
    const { change } = this;
    if (!this.seesModule || this.changedVariables.length > 0 || change.only) return [];
    const hidden = variablesNamedBy(old.constants)
      .flatMap((variable) => change.after.variableOf(change.before.identityOf(variable)) ?? [])
      .filter((variable) => variable.hasLocalLinkage && !variable.isConstant && !variable.isErased);
    // A private function may rely on what its callers did first.
    const writers = fn.hasLocalLinkage ? [] : functionsReaching(hidden, (each) => each.hasLocalLinkage);
    return writers.slice(0, MOST_FORERUNNERS).flatMap((writer) => {
      const was = change.oldFormOf(writer);
      const codes = [was && change.before.codeOf(was), change.after.codeOf(writer)] as const;
      const fits = writer !== fn && codes[0] && codes[1] && haveSameSignature(codes[0].fn, writer);
      return fits ? [[codes[0], codes[1]] as const] : [];
    });
  }

  private isObserved(identity: unknown): boolean {
    if (!this.observed.has(identity)) {
      const [old, variable] = [this.change.before, this.change.after].map((program) => program.variableOf(identity));
      const isInBoth = old !== undefined && variable !== undefined && !variable.isErased;
      this.observed.set(identity, isInBoth && !variable.name.startsWith('llvm.') && !this.isPrivateUse(old, variable));
    }
    return this.observed.get(identity)!;
  }

  private isPrivateUse(old: GlobalVariable, variable: GlobalVariable): boolean {
    if (!variable.hasLocalLinkage) return false;
    // A pass that sees the module may keep a private variable in another form.
    return (
      variable.isConstant ||
      (this.seesModule && (!haveSameLanes(old.valueType, variable.valueType) || !mayBeRead(variable)))
    );
  }

  private placesIn(codes: readonly [Code, Code]): GlobalPlace[] {
    return [this.change.before, this.change.after].flatMap((program, side) => {
      const { constants } = codes[side];
      const named = constants
        .filter((each) => each.kind === 'expression' && each.type.kind === 'pointer')
        .map(baseAndOffsetOf);
      return variablesNamedBy(constants).flatMap((variable) => {
        const identity = program.identityOf(variable);
        if (variable.isConstant || !this.isExposed(identity)) return [];
        const offsets = [
          ...LIKELY_OFFSETS,
          ...named.filter(({ base }) => base === variable).map(({ offset }) => offset),
        ];
        return offsets
          .filter((offset) => offset === 0 || (offset > 0 && offset < sizeOf(variable)))
          .map((offset) => ({ identity, offset, addressSpace: variable.addressSpace }));
      });
    });
  }
}

function sizeOf({ valueType, module }: GlobalVariable): number {
  return isSized(valueType) ? module.dataLayout.allocSizeOf(valueType) : 0;
}
