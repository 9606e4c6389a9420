/** Pairs the functions and variables of two modules by name. The modules may be of different dialects. */
import type { BasicBlock, GlobalValue, GlobalVariable, IrFunction, Module } from '@gpuir/ir-core';
import type { Registry } from '@gpuir/pass-registry';
import { CurrentProgram } from '../machine/program.js';
import { labelOfGlobal } from '../values/datum-text.js';
import { type Change, START_UP_LISTS } from './change.js';
import { breachBetween, conventionsOf } from './conventions.js';
import { exportsOf } from './exported-symbols.js';
import { areSameOutlines, type Outline, Outliner } from './outline.js';

/** A module whose globals are known by their printed names. */
class NamedProgram extends CurrentProgram {
  private readonly labels = new Map<GlobalValue, string>();
  private readonly globals = new Map<unknown, GlobalValue>();

  constructor(module: Module, registry: Registry) {
    super(module, registry);
    let unnamed = 0;
    for (const global of [...module.variables(), ...module.aliases(), ...module.functions()]) {
      const label = global.name === '' ? `@${unnamed++}` : labelOfGlobal(global);
      this.labels.set(global, label);
      this.globals.set(label, global);
    }
  }

  override identityOf(object: GlobalValue | BasicBlock): unknown {
    if (object.kind !== 'block') return this.labels.get(object);
    return `${this.labels.get(object.parent)} ${object.name || object.parent.blocks().indexOf(object)}`;
  }

  override variableOf(identity: unknown): GlobalVariable | undefined {
    const global = this.globals.get(identity);
    return global?.kind === 'variable' ? global : undefined;
  }

  functionOf(identity: unknown): IrFunction | undefined {
    const global = this.globals.get(identity);
    return global?.kind === 'function' ? global : undefined;
  }
}

export function changeBetween(old: Module, now: Module, registry: Registry, seesModule: Change['seesModule']): Change {
  const [before, after] = [new NamedProgram(old, registry), new NamedProgram(now, registry)];
  const outliner = new Outliner();
  const [a, b] = [old.dialect, now.dialect];
  const isConversion = a.family !== b.family || a.newest < b.oldest || b.newest < a.oldest;
  const hasSameSizes = a.family === b.family && old.dataLayout.text === now.dataLayout.text;
  const newFormOf = (fn: IrFunction): IrFunction | undefined => after.functionOf(before.identityOf(fn));
  const outlinesOf = (was: IrFunction, is: IrFunction): [Outline, Outline] => [
    outliner.outlineOf(was),
    outliner.outlineOf(is),
  ];
  const isEdited = (fn: IrFunction): boolean => {
    const other = newFormOf(fn);
    if (other?.isDeclaration !== false || !hasSameSizes || !areSameOutlines(...outlinesOf(fn, other))) return true;
    return breachBetween(conventionsOf(fn), conventionsOf(other), false) !== undefined;
  };
  const initializerOf = (variable: GlobalVariable | undefined): number | undefined =>
    variable?.initializer && outliner.constantOf(variable.initializer);
  const isChanged = (variable: GlobalVariable): boolean => {
    const other = after.variableOf(before.identityOf(variable));
    if (other === undefined || (other.isDeclaration && !variable.isDeclaration)) return false;
    const isLessAligned = after.stateOf(other).alignment < before.stateOf(variable).alignment;
    return (
      initializerOf(variable) !== initializerOf(other) || variable.isConstant !== other.isConstant || isLessAligned
    );
  };
  return {
    before,
    after,
    only: undefined,
    seesModule,
    isConversion,
    exports: exportsOf(old),
    edited: old.definitions().filter(isEdited),
    changedVariables: old.variables().filter(isChanged),
    changesStartUp: START_UP_LISTS.some(
      (name) => initializerOf(old.getVariable(name)) !== initializerOf(now.getVariable(name)),
    ),
    newFormOf,
    oldFormOf: (fn) => before.functionOf(after.identityOf(fn)),
    isOldVariable: (variable) => before.variableOf(after.identityOf(variable)) !== undefined,
    outlinesOf,
    conventionsOf,
  };
}
