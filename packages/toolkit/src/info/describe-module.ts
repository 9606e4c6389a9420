/** Says what a module is: what holds for any, and what its target adds. */
import { moduleDescribers, type TargetInfo, workItemModels, WorkItems } from '@gpuir/ir-analysis';
import { dialectName, fromByteString, type Module } from '@gpuir/ir-core';
import type { Registry } from '@gpuir/pass-registry';
import { inputFormatOf, type ModuleFormat } from '../reading/input-format.js';
import { requireValid } from '../reading/require-valid.js';
import { describeKernels, type KernelInfo } from './kernels.js';

/** What `gpuir info` knows of one module. Names are text here, not byte strings. */
export interface ModuleInfo {
  readonly file: string;
  readonly format: ModuleFormat;
  /** Such as `dxil` or `llvm14`; for text that several releases could have written, `llvm15 to llvm17`. */
  readonly dialect: string;
  readonly triple: string;
  /** The compilers that `!llvm.ident` names. */
  readonly producers: readonly string[];
  readonly hasDebugInfo: boolean;
  /** Of functions with a body, of those without, of global variables and of instructions. */
  readonly counts: Readonly<Record<'functions' | 'declarations' | 'variables' | 'instructions', number>>;
  readonly kernels: readonly KernelInfo[];
  /** What each target that knows the module says of it. */
  readonly targets: readonly TargetInfo[];
}

/** The registry's plugins say what a kernel is, and what else to show. Throws an `IrError` for an invalid module. */
export function describeModule(module: Module, registry: Registry): ModuleInfo {
  requireValid(module);
  const definitions = module.definitions();
  const producers = module.getNamedMetadata('llvm.ident').map((node) => fromByteString(node.getString(0) ?? ''));
  return {
    file: module.name,
    format: inputFormatOf(module),
    dialect: dialectName(module.dialect),
    triple: module.triple,
    producers: [...new Set(producers)],
    hasDebugInfo: module.getNamedMetadata('llvm.dbg.cu').length > 0,
    counts: {
      functions: definitions.length,
      declarations: module.functions().length - definitions.length,
      variables: module.variables().length,
      instructions: definitions.reduce((sum, fn) => sum + fn.instructions().length, 0),
    },
    kernels: describeKernels(new WorkItems(module, registry.extensions(workItemModels))),
    targets: registry.extensions(moduleDescribers).flatMap((describer) => describer.describe(module) ?? []),
  };
}

/** What `gpuir info --format json` prints for one file: the general fields, and beside them those of the targets. */
export function infoToJson({ targets, ...general }: ModuleInfo): Record<string, unknown> {
  return Object.assign({}, general, ...targets.map((target) => target.data), general);
}
