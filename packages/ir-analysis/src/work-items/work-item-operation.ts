/**
 * The one row that says what a built-in means to the work-items of a launch. The lint, `gpuir info` and a launch all read
 * it. A field that is left out takes the meaning that raises no false alarm.
 */
import type { Value } from '@gpuir/ir-core';

/**
 * A set of work-items that run together, from the narrowest to the widest. A sub-group is a wave or a warp, a cluster
 * is a set of groups, and the grid is the whole launch.
 */
export type WorkItemScope = 'quad' | 'subgroup' | 'workgroup' | 'cluster' | 'grid';

/** An id or a size that a work-item can ask for. */
export type WorkItemQuery =
  | ('local-id' | 'global-id' | 'local-linear-id' | 'global-linear-id' | 'subgroup-local-id')
  | ('subgroup-id' | 'subgroup-size' | 'max-subgroup-size' | 'subgroup-count')
  | ('group-id' | 'group-count' | 'local-size' | 'global-size' | 'global-offset' | 'work-dimensions');

/** Whose memory an address space is. A `generic` pointer may point into any of the others. */
export type MemoryKind = 'private' | 'group' | 'global' | 'constant' | 'generic';

/** Memory whose accesses a barrier or a fence orders. `image` is OpenCL's; a texture of any other target is `global`. */
export type FencedMemory = 'group' | 'global' | 'image';

/** A literal number, or one of the call's arguments. */
export type WorkItemOperand = number | Value;

/** How a reduction or a scan combines two values. `min` and `max` are for signed integers and for floats. */
export type CollectiveOperator = 'add' | 'mul' | 'min' | 'max' | 'umin' | 'umax' | 'and' | 'or' | 'xor';

/** What the work-items that make a call together compute from their arguments. Narrow it by `name`. */
export type Collective =
  /** With `clusterSize`, each run of that many lanes has a result of its own. With `logical`, values count as 0 or 1. */
  | {
      readonly name: 'reduce' | 'inclusive-scan' | 'exclusive-scan';
      readonly operator: CollectiveOperator;
      readonly value: Value;
      readonly logical?: boolean;
      readonly clusterSize?: WorkItemOperand;
    }
  /** Votes on whether `value` is not zero. `ballot` gives a bit for each lane, and `exclusive-count` counts lower lanes. */
  | { readonly name: 'all' | 'any' | 'ballot' | 'count' | 'exclusive-count'; readonly value: Value }
  /** Whether all give one value; the lanes that give the caller's; the value of the first lane that takes part. */
  | { readonly name: 'all-equal' | 'match' | 'broadcast-first'; readonly value: Value }
  /** Whether the caller is the first lane that takes part; a bit for each lane that does. */
  | { readonly name: 'elect' | 'active-mask' }
  /** The value of one work-item, named by its id in the scope: one number, or one for each dimension. */
  | { readonly name: 'broadcast'; readonly value: Value; readonly from: readonly WorkItemOperand[] }
  /** The value of another lane. `clamp` is PTX's operand `c`, which cuts a warp into segments. */
  | {
      readonly name: 'shuffle';
      readonly mode: 'index' | 'up' | 'down' | 'xor';
      readonly value: Value;
      readonly lane: WorkItemOperand;
      readonly clamp?: WorkItemOperand;
    }
  /** Starts to copy `count` elements. `stride` counts elements on the side that is global memory. */
  | {
      readonly name: 'async-copy';
      readonly to: Value;
      readonly from: Value;
      readonly count: Value;
      readonly stride?: Value;
    }
  /** Waits for asynchronous copies. */
  | { readonly name: 'wait-for-copies' }
  /** One that only its own target can compute. Each work-item may get a result of its own. */
  | { readonly name: 'other' };

/** An id or a size. Without a `dimension` it has none, or is a vector of all three. */
export interface QueryOperation {
  readonly kind: 'query';
  readonly query: WorkItemQuery;
  readonly dimension?: WorkItemOperand;
}

/** A call that every work-item of `scope` must make. */
export interface BarrierOperation {
  readonly kind: 'barrier';
  readonly scope: WorkItemScope;
  /** The memory that it orders. By default, all. */
  readonly fences?: readonly FencedMemory[];
  /** For one half of a split barrier. A whole one does both. */
  readonly phase?: 'arrive' | 'wait';
  /** Which of the group's barriers it is, where there are several. */
  readonly id?: WorkItemOperand;
  /** If only part of the scope need come: how many work-items, or `'unknown'` if the call does not say. */
  readonly count?: WorkItemOperand | 'unknown';
  /** If only some lanes of a sub-group need come: a bit for each. */
  readonly mask?: WorkItemOperand;
  /** What it computes, if anything. */
  readonly computes?: Collective;
  /** All get the same result. It need not be said if `computes` implies it. */
  readonly uniformResult?: boolean;
  /** The indices of the arguments on which all must agree. */
  readonly uniformArguments?: readonly number[];
}

/**
 * A call that the work-items of `scope` which reach it make together. Without `computes`, it gives them one result, if
 * they agree on the arguments whose indices are in `given`.
 */
export interface CollectiveOperation {
  readonly kind: 'collective';
  readonly scope: WorkItemScope;
  readonly computes?: Collective;
  readonly given?: readonly number[];
  /** If the call names the lanes that take part: a bit for each. */
  readonly mask?: WorkItemOperand;
}

/** What a call, a global variable or a kernel's argument means to the work-items of a launch. Narrow it by `kind`. */
export type WorkItemOperation =
  | QueryOperation
  | BarrierOperation
  | CollectiveOperation
  /** Orders the caller's own accesses, as `scope` sees them, and waits for nobody. By default it fences all memory. */
  | { readonly kind: 'fence'; readonly scope: WorkItemScope; readonly fences?: readonly FencedMemory[] }
  /**
   * Equal arguments give equal results. It may read memory that the group shares. It reads and writes through the
   * pointer arguments whose indices are listed, touches nothing through the others, and keeps none of them.
   * A pointer that it returns points into memory that the group shares.
   */
  | { readonly kind: 'pure'; readonly reads?: readonly number[]; readonly writes?: readonly number[] }
  /** Ends the whole launch, as a failed assertion does. */
  | { readonly kind: 'abort' }
  /**
   * May differ between work-items, and holds no barrier. `reason` completes "it ...", as in "is a stage input". Within
   * `uniformIn`, equal arguments give equal results.
   */
  | { readonly kind: 'varying'; readonly reason: string; readonly uniformIn?: WorkItemScope };

const SCOPES: readonly WorkItemScope[] = ['quad', 'subgroup', 'workgroup', 'cluster', 'grid'];

/** Whether work-items that share an `inner` always share an `outer`. A scope contains itself. */
export function scopeContains(outer: WorkItemScope, inner: WorkItemScope): boolean {
  return SCOPES.indexOf(outer) >= SCOPES.indexOf(inner);
}
