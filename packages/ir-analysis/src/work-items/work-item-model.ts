/** How a target spells kernels, ids, barriers and shared memory. A plugin adds a target by adding one model. */
import type { Argument, CallSite, GlobalVariable, IrFunction, Module, Value } from '@gpuir/ir-core';
import { defineExtensionPoint, type ExtensionPoint } from '@gpuir/pass-registry';

/** A set of work-items that run together. A sub-group is a wave or a warp. */
export type WorkItemScope = 'workgroup' | 'subgroup';

/** An id or a size that a work-item can ask for. */
export type WorkItemQuery =
  | ('local-id' | 'global-id' | 'local-linear-id' | 'global-linear-id' | 'subgroup-local-id')
  | ('subgroup-id' | 'subgroup-size' | 'max-subgroup-size' | 'subgroup-count')
  | ('group-id' | 'group-count' | 'local-size' | 'global-size' | 'global-offset' | 'work-dimensions');

/** What a call, a global variable or a kernel's argument means to the work-items of a group. Narrow it by `kind`. */
export type WorkItemOperation =
  /** An id or a size. Without a `dimension` it has none, or is a vector of all three. */
  | { readonly kind: 'query'; readonly query: WorkItemQuery; readonly dimension?: number | Value }
  /** Waits for every work-item of `scope`. With `uniformResult`, all of them get the same result. */
  | { readonly kind: 'barrier'; readonly scope: WorkItemScope; readonly uniformResult?: boolean }
  /** Gives one result to all of `scope` that call it, if they agree on the arguments whose indices are in `given`. */
  | { readonly kind: 'collective'; readonly scope: WorkItemScope; readonly given?: readonly number[] }
  /**
   * Equal arguments give equal results. It may read memory that the group shares. It reads and writes through the
   * pointer arguments whose indices are listed, touches nothing through the others, and keeps none of them.
   * A pointer that it returns points into memory that the group shares.
   */
  | { readonly kind: 'pure'; readonly reads?: readonly number[]; readonly writes?: readonly number[] }
  /** Ends the whole launch, as a failed assertion does. */
  | { readonly kind: 'abort' }
  /** May differ between work-items. `reason` completes "it ...", as in "is a stage input". */
  | { readonly kind: 'varying'; readonly reason: string };

/** One target's table. Every member but the name may be left out, and undefined means "not one of mine". */
export interface WorkItemModel {
  readonly name: string;
  /** Whether to consult it for this module. By default it is consulted for all. */
  appliesTo?(module: Module): boolean;
  /** The functions that a launch starts in. */
  kernels?(module: Module): readonly IrFunction[];
  /** What a direct call does. An answer stands in for the callee's body, if it has one. */
  call?(call: CallSite, callee: IrFunction): WorkItemOperation | undefined;
  /** What loading the variable gives: a `query`, `varying` if each work-item has a copy, `pure` if all share one. */
  variable?(variable: GlobalVariable): WorkItemOperation | undefined;
  /** What a kernel's argument holds, if not a value that the host gives to all work-items. */
  argument?(argument: Argument): WorkItemOperation | undefined;
  /** Whether the group shares the address space. Say true of a generic one: stack slots are tracked separately. */
  isShared?(addressSpace: number, module: Module): boolean | undefined;
}

/** The work-item models of all loaded plugins. Add one with `extensions: [workItemModels.entry(model)]`. */
export const workItemModels: ExtensionPoint<WorkItemModel> = defineExtensionPoint('ir-analysis/work-item-models');
