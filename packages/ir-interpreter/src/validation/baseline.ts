/** What a pass may change, kept as it was before the pass ran. */
import type { Constant, GlobalAlias, GlobalVariable, IrFunction, Module } from '@gpuir/ir-core';
import type { Code } from '../machine/code.js';
import type { CurrentProgram, Program, VariableState } from '../machine/program.js';
import { type Change, START_UP_LISTS } from './change.js';
import { breachBetween, type Conventions, conventionsOf } from './conventions.js';
import { exportsOf, type SymbolState } from './exported-symbols.js';
import { functionsReaching, variablesNamedBy } from './global-uses.js';
import type { Outline, Outliner } from './outline.js';

/** A function's code is made anew after each edit, so an outline lasts as long as that does. */
const outlines = new WeakMap<Code, Outline>();

export class Baseline implements Program {
  readonly module: Module;
  private readonly codes = new Map<IrFunction, Code>();
  private readonly conventions = new Map<IrFunction, Conventions>();
  private readonly exports: ReadonlyMap<string, SymbolState>;
  private readonly states = new Map<GlobalVariable, VariableState>();
  private readonly targets: ReadonlyMap<GlobalAlias, Constant>;
  private readonly startUpLists: ReadonlyMap<string, GlobalVariable | undefined>;

  /** For a function pass it keeps that function and the variables that it names, so its cost is not the module's. */
  constructor(
    private readonly current: CurrentProgram,
    private readonly only: IrFunction | undefined,
    private readonly outliner: Outliner,
  ) {
    const module = (this.module = current.module);
    for (const fn of only ? [only] : module.definitions()) {
      this.codes.set(fn, current.codeOf(fn)!);
      this.outlineOf(this.codes.get(fn)!);
      this.conventions.set(fn, conventionsOf(fn));
    }
    this.exports = exportsOf(module, only && [only]);
    const variables = only ? variablesNamedBy(this.codes.get(only)!.constants) : module.variables();
    for (const variable of variables) this.states.set(variable, current.stateOf(variable));
    this.targets = new Map((only ? [] : module.aliases()).map((alias) => [alias, alias.target]));
    this.startUpLists = new Map(START_UP_LISTS.map((name) => [name, module.getVariable(name)]));
  }

  codeOf(fn: IrFunction): Code | undefined {
    return this.codes.get(fn) ?? this.current.codeOf(fn);
  }

  stateOf(variable: GlobalVariable): VariableState {
    return this.states.get(variable) ?? this.current.stateOf(variable);
  }

  targetOf(alias: GlobalAlias): Constant {
    return this.targets.get(alias) ?? alias.target;
  }

  identityOf(object: unknown): unknown {
    return object;
  }

  variableOf(identity: unknown): GlobalVariable {
    return identity as GlobalVariable;
  }

  variableNamed(name: string): GlobalVariable | undefined {
    return this.startUpLists.get(name);
  }

  /** From here to the module as it is now. */
  change(seesModule: boolean): Change {
    const { current, codes, only } = this;
    const isChanged = ([variable, old]: [GlobalVariable, VariableState]): boolean => {
      const { initializer, isConstant, alignment } = current.stateOf(variable);
      return initializer !== old.initializer || isConstant !== old.isConstant || alignment < old.alignment;
    };
    const listOf = (program: Program, name: string): Constant | undefined => {
      const variable = program.variableNamed(name);
      return variable && program.stateOf(variable).initializer;
    };
    const moved = [...this.targets].filter(([alias, target]) => !alias.isErased && alias.target !== target);
    const misled = new Set(
      functionsReaching(
        moved.map(([alias]) => alias),
        () => false,
      ),
    );
    // What a function has agreed to may be written outside it: on a declaration, or in the module's metadata.
    const isEdited = ([fn, code]: [IrFunction, Code]): boolean =>
      fn.isErased ||
      misled.has(fn) ||
      fn.editCount !== code.editCount ||
      breachBetween(this.conventions.get(fn)!, conventionsOf(fn), false) !== undefined;
    return {
      before: this,
      after: current,
      only,
      seesModule,
      isConversion: false,
      exports: this.exports,
      edited: [...codes].filter(isEdited).map(([fn]) => fn),
      changedVariables: [...this.states]
        .filter((entry) => !entry[0].isErased && isChanged(entry))
        .map(([each]) => each),
      changesStartUp: START_UP_LISTS.some((name) => listOf(this, name) !== listOf(current, name)),
      newFormOf: (fn) => (fn.isErased ? undefined : fn),
      oldFormOf: (fn) => (only || codes.has(fn) ? fn : undefined),
      isOldVariable: (variable) => only !== undefined || this.states.has(variable),
      outlinesOf: (old, now) => [this.outlineOf(this.codeOf(old)!), this.outlineOf(current.codeOf(now)!)],
      conventionsOf: (old) => this.conventions.get(old) ?? conventionsOf(old),
    };
  }

  private outlineOf(code: Code): Outline {
    if (!outlines.has(code)) outlines.set(code, this.outliner.outlineOf(code.fn));
    return outlines.get(code)!;
  }
}
