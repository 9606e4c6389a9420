/** A pass is data and one function. It reports neither what it changed nor what it kept: the edit counters know. */
import type { IrFunction, Module, Place } from '@gpuir/ir-core';
import type { Declared, ModuleAnalysis, NoOptions } from './analysis.js';
import type { FunctionContext, ModuleContext } from './context.js';
import type { OptionDeclarations } from './options.js';

/** How a pass tells its user what happened. A message may be a function, which is called only if someone listens. */
export interface Reporting {
  /** Says what the pass did (`-pass-remarks`). Call it before erasing `at`. */
  readonly remark: (message: string | (() => string), at?: Place) => void;
  /** Says why the pass left something alone (`-pass-remarks-missed`). */
  readonly decline: (message: string | (() => string), at?: Place) => void;
  /** Tells the user, unasked, of something wrong that does not stop the run. It joins `Module.warnings`. */
  readonly warn: (message: string, at?: Place) => void;
  /** Adds to a statistic (`-stats`), as in `count('arrays hoisted')`. */
  readonly count: (statistic: string, amount?: number) => void;
}

/** What a function pass is handed. */
export type FunctionPassContext<D extends OptionDeclarations = OptionDeclarations> = FunctionContext<D> & Reporting;

/** What a module pass is handed. */
export type ModulePassContext<D extends OptionDeclarations = OptionDeclarations> = ModuleContext<D> & Reporting;

/** What every pass has. */
export interface PassBase<D extends OptionDeclarations> {
  readonly name: string;
  /** Other names that select it. */
  readonly aliases?: readonly string[];
  readonly description: string;
  readonly options: D;
}

/**
 * A pass that runs on each function with a body. It may add globals and declarations. It may not read a
 * global's uses or another function's body, or erase or rename a global: that takes a module pass.
 */
export interface FunctionPass<D extends OptionDeclarations = OptionDeclarations> extends PassBase<D> {
  readonly kind: 'function';
  /** The module analyses that it asks for. Naming any keeps the whole module in memory. */
  readonly needs?: readonly ModuleAnalysis[];
  run(fn: IrFunction, context: FunctionPassContext<D>): void;
}

/** A pass that runs once, on the whole module. */
export interface ModulePass<D extends OptionDeclarations = OptionDeclarations> extends PassBase<D> {
  readonly kind: 'module';
  run(module: Module, context: ModulePassContext<D>): void;
}

/** Any pass. Narrow it by `kind`. */
export type Pass = FunctionPass | ModulePass;

/** Declares a function pass: this project's `INITIALIZE_PASS`. */
export function defineFunctionPass<const D extends OptionDeclarations = NoOptions>(
  pass: Declared<FunctionPass<D>, D>,
): FunctionPass<D> {
  return { options: {} as D, ...pass, kind: 'function' };
}

/** Declares a module pass. */
export function defineModulePass<const D extends OptionDeclarations = NoOptions>(
  pass: Declared<ModulePass<D>, D>,
): ModulePass<D> {
  return { options: {} as D, ...pass, kind: 'module' };
}
