import { inputLocationOf, type IrFunction, type Module, type Place, printName } from '@gpuir/ir-core';
import type { FunctionAnalysis, ModuleAnalysis } from '../definitions/analysis.js';
import type { Reporting } from '../definitions/pass.js';
import type { Step } from '../pipeline/pipeline.js';
import type { Registry } from '../registry/registry.js';
import type { AnalysisCache } from './analysis-cache.js';
import type { Instrument, Remark, StepRun } from './instrument.js';
import { blaming } from './pass-error.js';

/** Runs single steps on one module, keeps a function pass to its function, and tells the instruments. */
export class StepRunner {
  constructor(
    private readonly module: Module,
    private readonly registry: Registry,
    private readonly analyses: AnalysisCache,
    private readonly instruments: readonly Instrument[],
  ) {}

  /** `check` is told whether the step edited anything, before the instruments see the result. */
  run(step: Step, fn: IrFunction | undefined, check: (changed: boolean) => void): void {
    const run: StepRun = { step, module: this.module, fn };
    for (const instrument of this.instruments) instrument.beforeStep?.(run);
    const editCount = this.module.editCount;
    blaming(
      () => `${this.describe(step)} failed${fn ? ` on ${printName(fn)}` : ''}`,
      () => this.perform(run),
    );
    const changed = this.module.editCount !== editCount;
    check(changed);
    for (let i = this.instruments.length - 1; i >= 0; i--) this.instruments[i].afterStep?.(run, changed);
  }

  /** `pass 'dce' of plugin '@gpuir/ir-transforms'`. */
  describe(step: Step): string {
    if (step.kind === 'verify') return 'the verifier';
    const definition = step.kind === 'pass' ? step.pass : step.analysis;
    const plugin = this.registry.pluginOf(definition);
    return `${step.kind === 'pass' ? 'pass' : 'analysis'} '${definition.name}'${plugin ? ` of plugin '${plugin.name}'` : ''}`;
  }

  private perform(run: StepRun): void {
    const { step, module, fn } = run;
    if (step.kind === 'print') {
      const reports = this.analyses.describe(step.analysis, module, step.options, fn);
      for (const instrument of this.instruments) instrument.report?.(run, reports);
    } else if (step.kind === 'require') {
      if (fn) this.analyses.get(step.analysis as FunctionAnalysis, fn, step.options);
      else this.analyses.get(step.analysis as ModuleAnalysis, module, step.options);
    } else if (step.kind === 'pass') {
      const { pass, options } = step;
      module._activeFunction = fn ?? null;
      try {
        const reporting = this.reporting(run);
        const result: unknown =
          pass.kind === 'module'
            ? pass.run(module, Object.assign(reporting, this.analyses._moduleContext(module, options)))
            : pass.run(fn!, Object.assign(reporting, this.analyses._functionContext(fn!, options, pass.needs)));
        if (result !== undefined) requireFinished(result);
      } finally {
        module._activeFunction = null;
      }
    }
  }

  private reporting(run: StepRun): Reporting {
    const say = (kind: Remark['kind'], text: string | (() => string), at: Place | undefined): void => {
      if (typeof text !== 'string' && typeof text !== 'function') {
        throw new Error(`write ${kind === 'applied' ? 'remark' : 'decline'}(message, at), with the message first`);
      }
      for (const instrument of this.instruments) {
        instrument.remark?.(run, { kind, message: typeof text === 'string' ? text : text(), at });
      }
    };
    return {
      remark: (message, at) => say('applied', message, at),
      decline: (message, at) => say('missed', message, at),
      warn: (message, at) => {
        const place = (at && inputLocationOf(at)) ?? { file: run.module.name || undefined };
        run.module._warnings.push({ severity: 'warning', message, ...place });
      },
      count: (statistic, amount = 1) => {
        for (const instrument of this.instruments) instrument.count?.(run, statistic, amount);
      },
    };
  }
}

/** Refuses what a `run` returns when it has put its work off. */
function requireFinished(result: unknown): void {
  if (result instanceof Promise) {
    // The rest of the pass still runs, and Node would end the process if that threw.
    result.catch(() => undefined);
    throw new Error('run must not be async: passes are not awaited');
  }
  if (Object.prototype.toString.call(result).endsWith('Generator]')) {
    throw new Error('run must not be a generator: its body would never run');
  }
}
