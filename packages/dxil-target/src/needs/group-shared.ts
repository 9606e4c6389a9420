/** A shader's `groupshared` variables. */
import type { GlobalValue, GlobalVariable, Module } from '@gpuir/ir-core';
import { GROUP_SHARED } from '../operations/operation-types.js';

export function isGroupShared(global: GlobalValue): global is GlobalVariable {
  return global.kind === 'variable' && global.addressSpace === GROUP_SHARED;
}

/** The bytes of group-shared memory among the globals. */
export function groupSharedBytes(module: Module, globals: Iterable<GlobalValue>): number {
  return [...globals]
    .filter(isGroupShared)
    .reduce((sum, each) => sum + module.dataLayout.allocSizeOf(each.valueType), 0);
}
