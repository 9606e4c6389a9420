/** Shows an analysis result as data. */
import { printName } from '@gpuir/ir-core';
import type { FunctionReport, Json } from '@gpuir/pass-registry';
import { nameOf } from '../places.js';
import type { AnalysisResult } from './analyze-module.js';

/** One function's result. Its other fields are the analysis's own, such as `kernel`. */
export interface FunctionJson {
  readonly [field: string]: Json;
  readonly name: string;
  /** Every argument and every instruction that has a result, under its printed name. */
  readonly values: Readonly<Record<string, Readonly<Record<string, Json>>>>;
  /** Every block, under its printed name. */
  readonly blocks: Readonly<Record<string, Readonly<Record<string, Json>>>>;
}

/** What `gpuir analyze --format json` prints. */
export interface AnalysisJson {
  readonly analysis: string;
  readonly functions: readonly FunctionJson[];
}

/** The result as a value for `JSON.stringify`. */
export function analysisToJson({ analysis, reports }: AnalysisResult): AnalysisJson {
  return { analysis, functions: reports.map(reportToJson) };
}

function reportToJson(report: FunctionReport): FunctionJson {
  const { fn } = report;
  const values = [...fn.arguments, ...fn.instructions().filter((instruction) => instruction.type.kind !== 'void')];
  return {
    name: nameOf(fn),
    ...report.fields,
    values: Object.fromEntries(values.map((value) => [printName(value), report.value?.(value)?.fields ?? {}])),
    blocks: Object.fromEntries(fn.blocks().map((block) => [printName(block), report.block?.(block)?.fields ?? {}])),
  };
}
