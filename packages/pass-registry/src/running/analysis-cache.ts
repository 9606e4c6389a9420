import type { IrFunction, Module } from '@gpuir/ir-core';
import type { Analysis, FunctionAnalysis, FunctionReport, ModuleAnalysis } from '../definitions/analysis.js';
import type { FunctionContext, ModuleContext } from '../definitions/context.js';
import { type OptionDeclarations, type OptionValues, resolveOptions } from '../definitions/options.js';
import type { Registry } from '../registry/registry.js';

interface Entry {
  readonly stamp: number;
  readonly result: unknown;
}

interface KeyedOptions {
  readonly options: OptionValues;
  readonly key: string;
}

function withKey(options: OptionValues): KeyedOptions {
  return { options, key: JSON.stringify(options) };
}

const RUNNING = Symbol('running');

/** Analysis results for any number of modules, each kept until what its analysis reads has been edited. */
export class AnalysisCache {
  private readonly entries = new WeakMap<IrFunction | Module, Map<Analysis, Map<string, Entry>>>();

  private readonly defaults = new Map<Analysis, KeyedOptions>();

  constructor(private readonly registry: Registry) {}

  /** The result for a function, or for a module. */
  get<R, O extends OptionDeclarations>(
    analysis: FunctionAnalysis<R, O>,
    fn: IrFunction,
    options?: Partial<OptionValues<O>>,
  ): R;
  get<R, O extends OptionDeclarations>(
    analysis: ModuleAnalysis<R, O>,
    module: Module,
    options?: Partial<OptionValues<O>>,
  ): R;
  get(analysis: Analysis, unit: IrFunction | Module, options?: Partial<OptionValues>): unknown {
    return this.lookUp(analysis, unit, options);
  }

  /** The result in showable form: for every function with a body, or only for `only`. */
  describe(analysis: Analysis, module: Module, options?: Partial<OptionValues>, only?: IrFunction): FunctionReport[] {
    if (analysis.describe === undefined) throw new Error(`the analysis '${analysis.name}' cannot describe its result`);
    if (analysis.reads === 'module') {
      const reports = analysis.describe(this.lookUp(analysis, module, options), module);
      return reports.filter((report) => only === undefined || report.fn === only);
    }
    return (only ? [only] : module.definitions()).map((fn) =>
      analysis.describe!(this.lookUp(analysis, fn, options), fn),
    );
  }

  /** @internal */
  _forget(fn: IrFunction): void {
    this.entries.delete(fn);
  }

  /** @internal `needs` are the module analyses that may be asked for from there. */
  _functionContext(fn: IrFunction, options: OptionValues, needs: readonly Analysis[] = []): FunctionContext {
    const analysis = (wanted: Analysis, given?: Partial<OptionValues>): unknown => {
      requireAnalysis(wanted);
      if (wanted.reads !== 'module') return this.lookUp(wanted, fn, given);
      if (needs.includes(wanted)) return this.lookUp(wanted, fn.module, given);
      throw new Error(
        `'${wanted.name}' is a module analysis: only a function pass that lists it in 'needs' may ask for it`,
      );
    };
    return { options, extensions: (point) => this.registry.extensions(point), analysis } as FunctionContext;
  }

  /** @internal */
  _moduleContext(module: Module, options: OptionValues): ModuleContext {
    const analysis = (wanted: Analysis, second?: unknown, third?: Partial<OptionValues>): unknown => {
      requireAnalysis(wanted);
      if (wanted.reads === 'module') return this.lookUp(wanted, module, second as Partial<OptionValues> | undefined);
      if ((second as IrFunction | undefined)?.kind === 'function')
        return this.lookUp(wanted, second as IrFunction, third);
      throw new Error(`'${wanted.name}' is an analysis of one function: say which, as in analysis(it, fn)`);
    };
    return { options, extensions: (point) => this.registry.extensions(point), analysis } as ModuleContext;
  }

  private lookUp(analysis: Analysis, unit: IrFunction | Module, given: Partial<OptionValues> | undefined): unknown {
    const { options, key } = given === undefined ? this.defaultsOf(analysis) : withKey(resolveOptions(analysis, given));
    const entries = this.entriesOf(unit, analysis);
    const known = entries.get(key);
    const stamp = stampOf(analysis, unit);
    if (known?.result === RUNNING) throw new Error(`the analysis '${analysis.name}' depends on itself`);
    if (known?.stamp === stamp) return known.result;
    entries.set(key, { stamp, result: RUNNING });
    try {
      const result = this.compute(analysis, unit, options);
      entries.set(key, { stamp, result });
      return result;
    } catch (error) {
      entries.delete(key);
      throw error;
    }
  }

  private defaultsOf(analysis: Analysis): KeyedOptions {
    let defaults = this.defaults.get(analysis);
    if (defaults === undefined) this.defaults.set(analysis, (defaults = withKey(resolveOptions(analysis))));
    return defaults;
  }

  private compute(analysis: Analysis, unit: IrFunction | Module, options: OptionValues): unknown {
    const module = 'kind' in unit ? unit.module : unit;
    const active = module._activeFunction;
    module._activeFunction = analysis.reads === 'module' ? null : (unit as IrFunction);
    try {
      return analysis.reads === 'module'
        ? analysis.run(module, this._moduleContext(module, options))
        : analysis.run(unit as IrFunction, this._functionContext(unit as IrFunction, options));
    } finally {
      module._activeFunction = active;
    }
  }

  private entriesOf(unit: IrFunction | Module, analysis: Analysis): Map<string, Entry> {
    let byAnalysis = this.entries.get(unit);
    if (byAnalysis === undefined) this.entries.set(unit, (byAnalysis = new Map()));
    let entries = byAnalysis.get(analysis);
    if (entries === undefined) byAnalysis.set(analysis, (entries = new Map()));
    return entries;
  }
}

function requireAnalysis(wanted: Partial<Analysis> | undefined): void {
  if (wanted?.reads !== undefined) return;
  const given = wanted === undefined ? 'undefined' : typeof wanted === 'string' ? 'a name' : 'something else';
  throw new Error(`analysis() takes an analysis, such as dominatorTree from @gpuir/ir-analysis, but got ${given}`);
}

/** Counters only go up, so a sum of them changes whenever one does. */
function stampOf(analysis: Analysis, unit: IrFunction | Module): number {
  if (!('kind' in unit)) return unit.editCount;
  return analysis.reads === 'cfg' ? unit.cfgEditCount : unit.editCount + unit.module._headerEditCount;
}
