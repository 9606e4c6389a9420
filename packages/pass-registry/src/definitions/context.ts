/** What passes, analyses and lint rules are handed. Every member is a plain function, so destructure freely. */
import type { IrFunction } from '@gpuir/ir-core';
import type { FunctionAnalysis, ModuleAnalysis } from './analysis.js';
import type { ExtensionPoint } from './extension-point.js';
import type { OptionDeclarations, OptionValues } from './options.js';

/** What anything that a plugin declares can ask of the registry. */
export interface Context<D extends OptionDeclarations = OptionDeclarations> {
  readonly options: OptionValues<D>;
  /** Every entry that a loaded plugin has for the point. The array stays the same object until a plugin is added. */
  readonly extensions: <T>(point: ExtensionPoint<T>) => readonly T[];
}

/** The context of work on one function. */
export interface FunctionContext<D extends OptionDeclarations = OptionDeclarations> extends Context<D> {
  /** The result for this function (or module), cached until what it reads is edited. Ask first, then edit. */
  readonly analysis: <R, O extends OptionDeclarations>(
    analysis: FunctionAnalysis<R, O> | ModuleAnalysis<R, O>,
    options?: Partial<OptionValues<O>>,
  ) => R;
}

/** The context of work on a whole module. */
export interface ModuleContext<D extends OptionDeclarations = OptionDeclarations> extends Context<D> {
  /** The result for the module, or for the function given, cached until what it reads is edited. */
  readonly analysis: {
    <R, O extends OptionDeclarations>(analysis: ModuleAnalysis<R, O>, options?: Partial<OptionValues<O>>): R;
    <R, O extends OptionDeclarations>(
      analysis: FunctionAnalysis<R, O>,
      fn: IrFunction,
      options?: Partial<OptionValues<O>>,
    ): R;
  };
}
