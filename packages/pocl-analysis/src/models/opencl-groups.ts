/** OpenCL C's functions for a work-group or a sub-group: ids, barriers, fences, collectives and copies. */
import {
  type BuiltInRow,
  BuiltInTable,
  type Collective,
  type CollectiveOperator,
  type WorkItemOperation,
  type WorkItemScope,
} from '@gpuir/ir-analysis';
import type { CallSite, Value } from '@gpuir/ir-core';
import { identifierOf, parameterCodesOf } from './mangled-names.js';
import { acrossLanes, fencesOf, LANE_EXCHANGE, numberOf, PARTIAL_BARRIER, query } from './rows.js';

const FENCE_FLAGS = { group: 1, global: 2, image: 4 };
/** By the value of a `memory_scope`. */
const MEMORY_SCOPES: readonly WorkItemScope[] = ['quad', 'workgroup', 'grid', 'grid', 'subgroup'];

const OPERATORS: Readonly<Record<string, { operator: CollectiveOperator; logical?: boolean }>> = {
  add: { operator: 'add' },
  mul: { operator: 'mul' },
  min: { operator: 'min' },
  max: { operator: 'max' },
  and: { operator: 'and' },
  or: { operator: 'or' },
  xor: { operator: 'xor' },
  logical_and: { operator: 'and', logical: true },
  logical_or: { operator: 'or', logical: true },
  logical_xor: { operator: 'xor', logical: true },
};

const barrier =
  (scope: WorkItemScope, phase?: 'arrive' | 'wait'): BuiltInRow =>
  (call) => ({
    kind: 'barrier',
    scope,
    phase,
    fences: call.argumentCount === 0 ? undefined : fencesOf(call.operand(0), FENCE_FLAGS),
    // OpenCL C 1.2 lets each work-item give `barrier` its own flags.
    uniformArguments: identifierOf(call.calledFunction!.name)?.endsWith('_barrier') ? allArguments(call) : [],
  });

function fence(call: CallSite, flags: Value): WorkItemOperation {
  const scope = MEMORY_SCOPES[numberOf(call.arguments().at(2)) ?? -1] ?? 'grid';
  return { kind: 'fence', scope, fences: fencesOf(flags, FENCE_FLAGS) };
}

/** A work-group's collectives are no fences. */
function acrossGroup(computes: Collective, uniformArguments?: readonly number[]): WorkItemOperation {
  return { kind: 'barrier', scope: 'workgroup', fences: [], computes, uniformArguments };
}

/** The votes, reductions and scans whose names start with `prefix`. */
function collectives(
  prefix: string,
  operationFor: (computes: Collective) => WorkItemOperation,
): Record<string, BuiltInRow> {
  const rows: Record<string, BuiltInRow> = {
    [`${prefix}all`]: (_, value) => operationFor({ name: 'all', value }),
    [`${prefix}any`]: (_, value) => operationFor({ name: 'any', value }),
    [`${prefix}all_equal`]: (_, value) => operationFor({ name: 'all-equal', value }),
  };
  const forms = { reduce: 'reduce', scan_inclusive: 'inclusive-scan', scan_exclusive: 'exclusive-scan' } as const;
  for (const [form, name] of Object.entries(forms)) {
    for (const [suffix, { operator, logical }] of Object.entries(OPERATORS)) {
      rows[`${prefix}${form}_${suffix}`] = (call, value) =>
        operationFor({ name, operator: withSign(operator, call), logical, value, clusterSize: call.arguments().at(1) });
    }
  }
  return rows;
}

/** Only the mangled name says that an integer is unsigned. */
function withSign(operator: CollectiveOperator, call: CallSite): CollectiveOperator {
  const isUnsigned = /^(Dv\d+_)?[htjmy]/.test(parameterCodesOf(call.calledFunction!.name));
  return isUnsigned && (operator === 'min' || operator === 'max') ? `u${operator}` : operator;
}

const shuffle =
  (mode: 'index' | 'up' | 'down' | 'xor'): BuiltInRow =>
  (_, value, lane) =>
    acrossLanes({ name: 'shuffle', mode, value, lane });

const allArguments = (call: CallSite): number[] => [...call.arguments().keys()];

export const WORK_ITEM_QUERIES = new BuiltInTable({
  get_local_id: query('local-id'),
  get_global_id: query('global-id'),
  get_group_id: query('group-id'),
  get_num_groups: query('group-count'),
  get_local_size: query('local-size'),
  get_enqueued_local_size: query('local-size'),
  get_global_size: query('global-size'),
  get_global_offset: query('global-offset'),
  get_local_linear_id: query('local-linear-id'),
  get_global_linear_id: query('global-linear-id'),
  get_work_dim: query('work-dimensions'),
  get_sub_group_local_id: query('subgroup-local-id'),
  get_sub_group_id: query('subgroup-id'),
  get_sub_group_size: query('subgroup-size'),
  get_max_sub_group_size: query('max-subgroup-size'),
  get_num_sub_groups: query('subgroup-count'),
  get_enqueued_num_sub_groups: query('subgroup-count'),
});

export const GROUP_FUNCTIONS = new BuiltInTable(
  [barrier('workgroup'), ['barrier', 'work_group_barrier']],
  [fence, ['mem_fence', 'read_mem_fence', 'write_mem_fence', 'atomic_work_item_fence']],
  [PARTIAL_BARRIER, ['work_group_named_barrier', 'named_barrier_init']],
  collectives('work_group_', acrossGroup),
  collectives('sub_group_', acrossLanes),
  collectives('sub_group_non_uniform_', acrossLanes),
  collectives('sub_group_clustered_', acrossLanes),
  collectives('intel_sub_group_', acrossLanes),
  [
    (_, value, lane): WorkItemOperation => acrossLanes({ name: 'broadcast', value, from: [lane] }),
    ['sub_group_broadcast', 'sub_group_non_uniform_broadcast', 'intel_sub_group_broadcast'],
  ],
  [shuffle('index'), ['sub_group_shuffle', 'intel_sub_group_shuffle']],
  [shuffle('xor'), ['sub_group_shuffle_xor', 'intel_sub_group_shuffle_xor']],
  [LANE_EXCHANGE, ['sub_group_rotate', 'sub_group_clustered_rotate']],
  [
    (call): WorkItemOperation => ({
      kind: 'barrier',
      scope: 'workgroup',
      fences: [],
      uniformResult: true,
      uniformArguments: allArguments(call),
    }),
    ['async_work_group_copy_2D2D', 'async_work_group_copy_3D3D', 'async_work_group_copy_fence'],
  ],
  {
    intel_work_group_barrier_arrive: barrier('workgroup', 'arrive'),
    intel_work_group_barrier_wait: barrier('workgroup', 'wait'),
    sub_group_barrier: barrier('subgroup'),
    sub_group_elect: acrossLanes({ name: 'elect' }),
    sub_group_ballot: (_, value) => acrossLanes({ name: 'ballot', value }),
    sub_group_broadcast_first: (_, value) => acrossLanes({ name: 'broadcast-first', value }),
    sub_group_shuffle_up: shuffle('up'),
    sub_group_shuffle_down: shuffle('down'),
    work_group_broadcast: (call, value, ...from) =>
      acrossGroup({ name: 'broadcast', value, from }, allArguments(call).slice(1)),
    async_work_group_copy: (call, to, from, count) =>
      acrossGroup({ name: 'async-copy', to, from, count }, allArguments(call)),
    async_work_group_strided_copy: (call, to, from, count, stride) =>
      acrossGroup({ name: 'async-copy', to, from, count, stride }, allArguments(call)),
    wait_group_events: (call) => acrossGroup({ name: 'wait-for-copies' }, allArguments(call)),
  },
);
