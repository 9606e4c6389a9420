/** An analysis computes something from IR, and never edits it. */
import type { Argument, BasicBlock, Instruction, IrFunction, Module } from '@gpuir/ir-core';
import type { FunctionContext, ModuleContext } from './context.js';
import type { OptionDeclarations } from './options.js';

/** A value that JSON can hold. */
export type Json = string | number | boolean | null | readonly Json[] | { readonly [key: string]: Json };

/** What an analysis says of one value or block. */
export interface Annotation {
  /** Its entry in JSON output. */
  readonly fields: Readonly<Record<string, Json>>;
  /** Its comment in text output. Without one the line has none. */
  readonly comment?: string;
  /** The class that it is drawn in, in a graph. `label` is for the legend. */
  readonly category?: { readonly label: string; readonly tone: 'good' | 'warning' | 'neutral' | 'muted' };
}

/** An analysis result for one function, in a form that can be shown as text, as JSON or as a graph. */
export interface FunctionReport {
  readonly fn: IrFunction;
  /** Further fields of the function's JSON, such as the kernel that it was analysed for. */
  readonly fields?: Readonly<Record<string, Json>>;
  /** Lines to show above the function in text output. */
  readonly summary?: readonly string[];
  /** Asked of every argument and instruction. */
  value?(value: Argument | Instruction): Annotation | undefined;
  block?(block: BasicBlock): Annotation | undefined;
}

/** An analysis of one function, whose result has the type `R`. */
export interface FunctionAnalysis<R = unknown, D extends OptionDeclarations = OptionDeclarations> {
  readonly name: string;
  readonly description: string;
  /** `cfg`: only blocks and edges. `function`: the body, and the globals that it names. */
  readonly reads: 'cfg' | 'function';
  readonly options: D;
  run(fn: IrFunction, context: FunctionContext<D>): R;
  /** With this, the analysis works in `print<name>` and `gpuir analyze`. */
  describe?(result: R, fn: IrFunction): FunctionReport;
}

/** An analysis of a whole module. It must read all that it needs in `run`: a function pass may hold its result. */
export interface ModuleAnalysis<R = unknown, D extends OptionDeclarations = OptionDeclarations> {
  readonly name: string;
  readonly description: string;
  readonly reads: 'module';
  readonly options: D;
  run(module: Module, context: ModuleContext<D>): R;
  /** With this, the analysis works in `print<name>` and `gpuir analyze`. */
  describe?(result: R, module: Module): readonly FunctionReport[];
}

/** Any analysis. Narrow it by `reads`. */
export type Analysis = FunctionAnalysis | ModuleAnalysis;

/** A definition as its author writes it: options may be left out. */
export type Declared<T, D> = Omit<T, 'options' | 'kind'> & { readonly options?: D };

/** The options of something that declares none. */
export type NoOptions = Record<never, never>;

/** Declares an analysis of one function. */
export function defineFunctionAnalysis<R, const D extends OptionDeclarations = NoOptions>(
  analysis: Declared<FunctionAnalysis<R, D>, D>,
): FunctionAnalysis<R, D> {
  return { options: {} as D, ...analysis };
}

/** Declares an analysis of a whole module. */
export function defineModuleAnalysis<R, const D extends OptionDeclarations = NoOptions>(
  analysis: Omit<Declared<ModuleAnalysis<R, D>, D>, 'reads'>,
): ModuleAnalysis<R, D> {
  return { options: {} as D, ...analysis, reads: 'module' };
}
