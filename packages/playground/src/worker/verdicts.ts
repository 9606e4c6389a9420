/** What the analysis behind a colouring says of one function. */
import {
  type Argument,
  type BasicBlock,
  fromByteString,
  type Instruction,
  type IrFunction,
  type Module,
  type Place,
  printName,
} from '@gpuir/ir-core';
import pocl, { type KernelUniformity, variableUniformity } from '@gpuir/pocl-analysis';
import { type AnalysisResult, analyzeModule, createRegistry } from '@gpuir/toolkit';
import type { Colouring } from '../protocol.js';
import { plugins, registry } from './registry.js';

export type Subject = Argument | Instruction | BasicBlock;

export interface Verdicts {
  readonly report: AnalysisResult['reports'][number] | undefined;
  readonly causesOf: (subject: Subject) => readonly { readonly at: Place; readonly message: string }[];
  readonly remark?: string;
}

export const verdictsBy: Readonly<Record<Colouring, (fn: IrFunction) => Verdicts>> = {
  reachability(fn) {
    const { reports } = analyzeModule(fn.module, 'dxil-value-cache', registry, { function: nameOf(fn) });
    return { report: reports[0], causesOf: () => [] };
  },
  uniformity(fn) {
    const reaching = kernelsOf(fn.module).filter(({ functions }) => functions.includes(fn));
    const result = reaching.find(({ kernel }) => kernel === fn) ?? reaching.at(0);
    if (result === undefined) {
      const remark = 'No kernel reaches this function, so it has no uniformity. Colour it by reachability instead.';
      return { report: undefined, causesOf: () => [], remark };
    }
    return {
      report: variableUniformity.describe!([result], fn.module).find((report) => report.fn === fn),
      causesOf: (subject) => result.explain(subject),
      remark: result.kernel === fn ? undefined : `As called from the kernel ${printName(result.kernel)}.`,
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
