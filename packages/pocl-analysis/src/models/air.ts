/** Apple's AIR, which Metal compiles to. Metadata names the kernels, and says which of their arguments are ids. */
import {
  perModule,
  BuiltInTable,
  type MemoryKind,
  type WorkItemModel,
  type WorkItemOperation,
  type WorkItemQuery,
  type WorkItemScope,
} from '@gpuir/ir-analysis';
import type { CallSite, MetadataNode, Module } from '@gpuir/ir-core';
import { libraryOperation } from './opencl-library.js';
import { ATOMIC, BARRIER, LANE_EXCHANGE, PER_WORK_ITEM, PURE, SUBGROUP_BARRIER, varying } from './rows.js';

/** By address space. */
const MEMORY: readonly MemoryKind[] = ['private', 'global', 'constant', 'group'];

/** Without `air.`. Each is an argument's attribute, and some compilers also call it, with `.x`, `.y` or `.z`. */
const QUERIES = new Map<string, WorkItemQuery>([
  ['thread_position_in_threadgroup', 'local-id'],
  ['thread_position_in_grid', 'global-id'],
  ['thread_index_in_threadgroup', 'local-linear-id'],
  ['threadgroup_position_in_grid', 'group-id'],
  ['threadgroups_per_grid', 'group-count'],
  ['threads_per_threadgroup', 'local-size'],
  ['dispatch_threads_per_threadgroup', 'local-size'],
  ['threads_per_grid', 'global-size'],
  ['grid_size', 'global-size'],
  ['grid_origin', 'global-offset'],
  ['thread_index_in_simdgroup', 'subgroup-local-id'],
  ['simdgroup_index_in_threadgroup', 'subgroup-id'],
  ['simdgroups_per_threadgroup', 'subgroup-count'],
  ['dispatch_simdgroups_per_threadgroup', 'subgroup-count'],
  ['threads_per_simdgroup', 'max-subgroup-size'],
  ['thread_execution_width', 'max-subgroup-size'],
]);

/** The attributes of the arguments that the host gives to all threads. */
// prettier-ignore
const BOUND = new Set([
  'buffer', 'indirect_buffer', 'constant', 'texture', 'sampler', 'payload', 'function_constant',
  'instance_acceleration_structure', 'primitive_acceleration_structure', 'intersection_function_table',
  'visible_function_table', 'quadgroups_per_threadgroup', 'dispatch_quadgroups_per_threadgroup',
]);

const agreeing = (scope: WorkItemScope): WorkItemOperation => ({ kind: 'collective', scope });

/** Without `air.`, by how the names start. */
const FAMILIES = new BuiltInTable(
  [agreeing('subgroup'), ['simd_sum', 'simd_product', 'simd_min', 'simd_max', 'simd_and', 'simd_or', 'simd_xor']],
  [agreeing('subgroup'), ['simd_all', 'simd_any', 'simd_ballot', 'simd_broadcast_first', 'simd_active_threads_mask']],
  [LANE_EXCHANGE, ['simd_', 'simdgroup_', 'quad_']],
  [PURE, ['convert.', 'get_', 'read_', 'write_', 'sample_', 'gather_', 'pack.', 'unpack.', 'is_function_constant']],
  [PURE, ['saturate.', 'fast_saturate.', 'extract_bits.', 'insert_bits.', 'reverse_bits.', 'fence_']],
  { 'wg.barrier': BARRIER, 'simdgroup.barrier': SUBGROUP_BARRIER, 'atomic.': ATOMIC },
);

/** The nodes that describe the arguments of each kernel. Object and mesh functions run in groups too. */
const argumentLists = perModule((module: Module) => {
  const entries = ['air.kernel', 'air.object', 'air.mesh'].flatMap((name) => module.getNamedMetadata(name));
  return new Map<unknown, MetadataNode | undefined>(entries.map((entry) => [entry.getValue(0), entry.getNode(2)]));
});

function operationNamed(name: string, call: CallSite): WorkItemOperation | undefined {
  const [stem, letter] = name.split('.');
  const query = QUERIES.get(stem);
  if (query) return { kind: 'query', query, dimension: /^[xyz]$/.test(letter) ? 'xyz'.indexOf(letter) : undefined };
  const known = FAMILIES.operationByPrefix(name, call) ?? libraryOperation(stem.replace(/^fast_/, ''), call);
  return known ?? (name.includes('barrier') ? undefined : PER_WORK_ITEM);
}

export const airModel: WorkItemModel = {
  name: 'air',
  appliesTo: (module) => module.triple.startsWith('air') || argumentLists(module).size > 0,
  kernels: (module) => module.functions().filter((fn) => argumentLists(module).has(fn)),
  call: (call, { name }) => (name.startsWith('air.') ? operationNamed(name.slice('air.'.length), call) : undefined),
  argument({ parent, index, type }) {
    const list = argumentLists(parent.module).get(parent)?.operands;
    const node = list?.find((each) => each?.kind === 'node' && each.getNumber(0) === index);
    if (node?.kind !== 'node') return undefined;
    const words = node.operands.flatMap((_, i) => node.getString(i)?.replace(/^air\./, '') ?? []);
    const attribute = words.find((word) => word !== 'function_constant') ?? '';
    const query = QUERIES.get(attribute);
    // A position that is declared as one number is that of the first dimension.
    if (query) return { kind: 'query', query, dimension: type.kind === 'vector' ? undefined : 0 };
    return BOUND.has(attribute) ? undefined : varying('is an input of each thread');
  },
  memoryKind: (addressSpace) => MEMORY[addressSpace],
};
