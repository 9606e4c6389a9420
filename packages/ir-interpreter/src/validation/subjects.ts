/** Decides what the world around a function may do: which globals it sees and writes, and what it may point at. */
import { baseAndOffsetOf } from '@gpuir/ir-analysis';
import { type GlobalVariable, type IrFunction, isSized } from '@gpuir/ir-core';
import type { Code } from '../machine/code.js';
import type { Change } from './change.js';
import { mayBeRead, variablesNamedBy } from './global-uses.js';
import type { GlobalPlace } from './inputs.js';
import type { Subject } from './trial.js';

/** Besides the constant offsets that a function names, a pointer into a global is tried at these. */
const LIKELY_OFFSETS = [0, 0, 4, 8];

/** The subjects of one change, for a pass that does or does not see the whole module. */
export class Subjects {
  private readonly observed = new Map<unknown, boolean>();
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
    const isOpen = (fn: IrFunction | undefined): boolean => fn !== undefined && fn.isInterposable && !fn.isDeclaration;
    return {
      codes,
      changedVariables,
      runsConstructors,
      globalPlaces: codes ? this.placesIn(codes) : [],
      hasPoison: [before, after].every(({ module }) => module.dialect.newest >= 12),
      isReplaceable: (fn) =>
        isOpen(fn) && isOpen(fn.module === before.module ? change.newFormOf(fn) : change.oldFormOf(fn)),
      keepsInitializer: (identity) => runsConstructors || changedVariables.includes(identity),
      isExposed: (identity) => this.isExposed(identity),
      isObserved: (identity) => this.isObserved(identity),
    };
  }

  private isExposed(identity: unknown): boolean {
    return this.isObserved(identity) && !(this.seesModule && this.change.after.variableOf(identity)!.hasLocalLinkage);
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
    return variable.isConstant || (this.seesModule && (sizeOf(old) !== sizeOf(variable) || !mayBeRead(variable)));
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
