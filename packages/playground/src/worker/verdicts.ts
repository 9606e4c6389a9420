/** What the analysis behind a colouring says of one function. */
import { fromByteString, type IrFunction, type Module, type Place, printName } from '@gpuir/ir-core';
import pocl, { type KernelUniformity, variableUniformity } from '@gpuir/pocl-analysis';
import { type AnalysisResult, analyzeModule, createRegistry } from '@gpuir/toolkit';
import type { Colouring } from '../protocol.js';
import { linted, type RuleFinding } from './findings.js';
import { functionAround, type Subject } from './notes.js';
import { plugins, registry } from './registry.js';

export interface Verdicts {
  readonly report?: AnalysisResult['reports'][number];
  readonly causesOf?: (subject: Subject) => readonly { readonly at: Place; readonly message: string }[];
  readonly remark?: string;
  /** The kernels that reach the function, and the one that these verdicts are for. */
  readonly kernels?: readonly IrFunction[];
  readonly kernel?: IrFunction;
  /** That kernel's findings that are in the function, or have a step in it. */
  readonly findings?: readonly RuleFinding[];
}

/** `wanted` is a kernel's name in the IR. */
export const verdictsBy: Readonly<Record<Colouring, (fn: IrFunction, wanted: string | undefined) => Verdicts>> = {
  reachability(fn) {
    return { report: analyzeModule(fn.module, 'dxil-value-cache', registry, { function: nameOf(fn) }).reports[0] };
  },
  uniformity(fn, wanted) {
    const reaching = kernelsOf(fn.module).filter(({ functions }) => functions.includes(fn));
    const findings = linted(fn.module).all.filter((finding) =>
      [finding, ...(finding.trace ?? [])].some(({ at }) => functionAround(at) === fn),
    );
    const result =
      reaching.find(({ kernel }) => printName(kernel) === wanted) ??
      reaching.find(({ kernel }) => findings.some((finding) => finding.kernel === kernel)) ??
      reaching.find(({ kernel }) => kernel === fn) ??
      reaching.at(0);
    if (result === undefined)
      return { remark: 'No kernel reaches this function, so it has no uniformity. Colour it by reachability instead.' };
    return {
      report: variableUniformity.describe!([result], fn.module).find((report) => report.fn === fn),
      causesOf: (subject) => result.explain(subject),
      kernels: reaching.map(({ kernel }) => kernel),
      kernel: result.kernel,
      findings: findings.filter(({ kernel = result.kernel }) => kernel === result.kernel),
    };
  },
};

function nameOf(fn: IrFunction): string {
  return fn.name === '' ? printName(fn) : fromByteString(fn.name);
}

/**
 * The analysis's own result, since a report gives only the last cause of each verdict. The options are the lint
 * rule's, so that the graph agrees with the findings.
 */
function kernelsOf(module: Module): readonly KernelUniformity[] {
  let kernels: readonly KernelUniformity[] = [];
  const keeping: typeof variableUniformity = {
    ...variableUniformity,
    describe(result) {
      kernels = result;
      return [];
    },
  };
  const withIt = plugins.map((plugin) => (plugin === pocl ? { ...plugin, analyses: [keeping] } : plugin));
  analyzeModule(module, 'pocl-vua<precise;assume-defined>', createRegistry(withIt));
  return kernels;
}
