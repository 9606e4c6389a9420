/** How a target spells kernels, ids, barriers and memory. A plugin adds a target by adding one model. */
import type { Argument, CallSite, GlobalVariable, InlineAssembly, IrFunction, Module } from '@gpuir/ir-core';
import { defineExtensionPoint, type ExtensionPoint } from '@gpuir/pass-registry';
import type { MemoryKind, WorkItemOperation } from './work-item-operation.js';

/** How many work-items a group has in each dimension. */
export type GroupSize = readonly [x: number, y: number, z: number];

/** One target's table. Every member but the name may be left out, and undefined means "not one of mine". */
export interface WorkItemModel {
  readonly name: string;
  /** Whether to consult it for this module. By default it is consulted for all. */
  appliesTo?(module: Module): boolean;
  /** The functions that a launch starts in. */
  kernels?(module: Module): readonly IrFunction[];
  /** Whether the compiler moved a kernel's body into this function, which the kernel calls with its own arguments. */
  isKernelBody?(fn: IrFunction): boolean;
  /** The size that the kernel requires of its groups. */
  groupSize?(kernel: IrFunction): GroupSize | undefined;
  /** The most work-items that the kernel allows in a group. */
  maxGroupSize?(kernel: IrFunction): number | undefined;
  /** How many lanes the kernel's sub-groups have, if it or its target settles that. */
  subgroupSize?(kernel: IrFunction): number | undefined;
  /** What a direct call does. An answer stands in for the callee's body, if it has one. */
  call?(call: CallSite, callee: IrFunction): WorkItemOperation | undefined;
  /** What a call of inline assembly does. */
  assembly?(call: CallSite, assembly: InlineAssembly): WorkItemOperation | undefined;
  /** What loading the variable gives: a `query`, `varying` if each work-item has a copy, `pure` if all share one. */
  variable?(variable: GlobalVariable): WorkItemOperation | undefined;
  /** What a kernel's argument holds, if not a value that the host gives to all work-items. */
  argument?(argument: Argument): WorkItemOperation | undefined;
  /** Whose memory the address space is. */
  memoryKind?(addressSpace: number, module: Module): MemoryKind | undefined;
  /**
   * Whether the group shares the address space, for a model that has no `memoryKind`. Say true of a generic one: stack
   * slots are tracked separately.
   */
  isShared?(addressSpace: number, module: Module): boolean | undefined;
}

/** The work-item models of all loaded plugins. Add one with `extensions: [workItemModels.entry(model)]`. */
export const workItemModels: ExtensionPoint<WorkItemModel> = defineExtensionPoint('ir-analysis/work-item-models');
