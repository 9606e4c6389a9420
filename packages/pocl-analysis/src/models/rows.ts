/** The rows that several targets' tables have in common, and ways to make them. */
import type {
  BuiltInRow,
  Collective,
  FencedMemory,
  WorkItemOperation,
  WorkItemQuery,
  WorkItemScope,
} from '@gpuir/ir-analysis';
import type { CallSite, Value } from '@gpuir/ir-core';

export const PURE: WorkItemOperation = { kind: 'pure' };
export const ABORT: WorkItemOperation = { kind: 'abort' };
export const BARRIER: WorkItemOperation = { kind: 'barrier', scope: 'workgroup' };
export const SUBGROUP_BARRIER: WorkItemOperation = { kind: 'barrier', scope: 'subgroup' };
/** A named barrier that was set up elsewhere, perhaps for part of the group. */
export const PARTIAL_BARRIER: WorkItemOperation = { kind: 'barrier', scope: 'workgroup', count: 'unknown' };
export const ATOMIC = varying('is the result of an atomic operation');
export const CLOCK = varying('reads a clock');
export const ALLOCATION = varying('is an allocation that each work-item makes for itself');
/** Known to wait for nobody, and no more than that. */
export const PER_WORK_ITEM = varying('is a built-in that gives each work-item its own result');
export const LANE_EXCHANGE = acrossLanes({ name: 'other' });

export function varying(reason: string, uniformIn?: WorkItemScope): WorkItemOperation {
  return { kind: 'varying', reason, uniformIn };
}

/** A query whose first argument, if it has one, is the dimension. */
export function query(name: WorkItemQuery): BuiltInRow {
  return (call) => ({ kind: 'query', query: name, dimension: call.arguments().at(0) });
}

export function acrossLanes(computes: Collective, mask?: Value): WorkItemOperation {
  return { kind: 'collective', scope: 'subgroup', computes, mask };
}

/** Arithmetic that takes pointers only to give further results through them. */
export function writesThroughPointers(call: CallSite): WorkItemOperation {
  return { kind: 'pure', writes: pointerIndicesOf(call) };
}

/** A load, at whichever of its arguments is a pointer. */
export function readsThroughPointers(call: CallSite): WorkItemOperation {
  return { kind: 'pure', reads: pointerIndicesOf(call) };
}

export function pointerIndicesOf(call: CallSite): number[] {
  return call.arguments().flatMap((argument, index) => (argument.type.kind === 'pointer' ? [index] : []));
}

export function numberOf(value: Value | undefined): number | undefined {
  return value?.kind === 'int' ? Number(value.signed) : undefined;
}

/** The memory that a word of flags names. Undefined, which stands for all, if the flags are not a constant. */
export function fencesOf(flags: Value, masks: Readonly<Record<FencedMemory, number>>): FencedMemory[] | undefined {
  const bits = numberOf(flags);
  return bits === undefined ? undefined : (['group', 'global', 'image'] as const).filter((each) => bits & masks[each]);
}
