/** Finds the globals that something outside the module's code asks for by name, whatever their linkage. */
import { workItemModels, WorkItems } from '@gpuir/ir-analysis';
import type { GlobalValue, Linkage, Module } from '@gpuir/ir-core';
import type { ModuleContext } from '@gpuir/pass-registry';
import { References } from './references.js';

const ENTRY_CONVENTIONS = /_kernel$|^amdgpu_[cehglpv]s$/;
const ENTRY_ATTRIBUTES = ['hlsl.shader', 'CMGenxMain'];
const DISCARDABLE: readonly Linkage[] = ['internal', 'private', 'linkonce', 'linkonce_odr', 'available_externally'];

/** Kernels and shaders, what named metadata names, the members of `llvm.used`, and what `module asm` mentions. */
export function pinnedGlobalsOf(module: Module, extensions: ModuleContext['extensions']): Set<GlobalValue> {
  const pinned = new References();
  for (const kernel of new WorkItems(module, extensions(workItemModels)).kernels()) pinned.addValue(kernel);
  for (const fn of module.definitions()) {
    const isEntry =
      ENTRY_CONVENTIONS.test(fn.callingConvention) || ENTRY_ATTRIBUTES.some((name) => fn.attributes.fn.has(name));
    if (isEntry) pinned.addValue(fn);
  }
  for (const name of module.namedMetadataNames())
    for (const node of module.getNamedMetadata(name)) pinned.addMetadata(node);
  const used = ['llvm.used', 'llvm.compiler.used'].map((name) => module.getVariable(name)?.initializer);
  const mentioned = module.assembly
    .flatMap((line) => line.match(/[\w.$]+/g) ?? [])
    .map((word) => module.getGlobal(word));
  for (const value of [...used, ...mentioned]) if (value !== undefined) pinned.addValue(value);
  return pinned.globals;
}

/** Whether no other module can miss it. A function stays while a `blockaddress` names one of its blocks. */
export function isDiscardable(global: GlobalValue): boolean {
  if (global.isDeclaration) return true;
  if (!DISCARDABLE.includes(global.linkage)) return false;
  return global.kind !== 'function' || !global.blocks().some((block) => block.isAddressTaken);
}
