/** Runs one analysis by name, for showing. */
import type { IrFunction, Module } from '@gpuir/ir-core';
import {
  AnalysisCache,
  type FunctionReport,
  parseAnalysis,
  PassError,
  type Registry,
  UsageError,
} from '@gpuir/pass-registry';
import { nameOf } from '../places.js';
import { requireValid } from '../reading/require-valid.js';
import { suggesting, suggestion } from '../running/suggestions.js';

/** What an analysis says of a module. Render it before editing the module. */
export interface AnalysisResult {
  /** The analysis's name, without options. */
  readonly analysis: string;
  readonly reports: readonly FunctionReport[];
}

/** What to analyse. */
export interface AnalyzeOptions {
  /** The name of the one function to report on. By default, all that have a body. */
  readonly function?: string;
}

/** Verifies the module and runs an analysis such as `pocl-vua<scope=subgroup>` on it. Throws as `runPasses` does. */
export function analyzeModule(
  module: Module,
  name: string,
  registry: Registry,
  { function: wanted }: AnalyzeOptions = {},
): AnalysisResult {
  const { analysis, options } = suggesting(registry, () => parseAnalysis(name, registry));
  if (analysis.describe === undefined) throw new UsageError(`the analysis '${analysis.name}' cannot be printed`);
  requireValid(module);
  const only = wanted === undefined ? undefined : findDefinition(module, wanted);
  try {
    return { analysis: analysis.name, reports: new AnalysisCache(registry).describe(analysis, module, options, only) };
  } catch (cause) {
    const culprit = `analysis '${analysis.name}' of plugin '${registry.pluginOf(analysis)!.name}'`;
    throw new PassError(`${culprit} failed: ${cause instanceof Error ? cause.message : String(cause)}`, [], { cause });
  }
}

function findDefinition(module: Module, name: string): IrFunction {
  const byName = new Map(module.definitions().map((fn) => [nameOf(fn), fn]));
  const fn = byName.get(name) ?? byName.get(name.replace(/^@/, ''));
  if (fn === undefined)
    throw new UsageError(`the module defines no function '${name}'${suggestion(name, byName.keys())}`);
  return fn;
}
