/** AMDGPU, and the device libraries that HIP calls. */
import { BuiltInTable, type MemoryKind, type WorkItemModel, type WorkItemOperation } from '@gpuir/ir-analysis';
import type { CallSite, IrFunction, Module } from '@gpuir/ir-core';
import { amdgpuAssemblyOperation } from './amdgpu-assembly.js';
import { AMDGPU_INTRINSICS } from './amdgpu-intrinsics.js';
import { ALLOCATION, BARRIER, PER_WORK_ITEM, PURE, query, varying, writesThroughPointers } from './rows.js';
import { sizesIn, textOf } from './stated-sizes.js';

const INTRINSIC_PREFIX = 'llvm.amdgcn.';
const LIBRARY_PREFIX = '__ockl_';

/** By address space. The last three are pointers into buffers. */
// prettier-ignore
const MEMORY: readonly MemoryKind[] = [
  'generic', 'global', 'global', 'group', 'constant', 'private', 'constant', 'global', 'global', 'global',
];

/** The stages that run in groups. */
const ENTRY_CONVENTIONS = new Set(['amdgpu_kernel', 'amdgpu_cs', 'amdgpu_cs_chain', 'amdgpu_hs', 'amdgpu_gs']);

/** Without `__ockl_`, by how the names start. */
const LIBRARY = new BuiltInTable(
  [{ kind: 'barrier', scope: 'workgroup', uniformResult: true }, ['wgred_']],
  [{ kind: 'barrier', scope: 'grid' }, ['grid_sync', 'multi_grid_sync']],
  [{ kind: 'collective', scope: 'subgroup' }, ['wfall_', 'wfany_', 'wfsame_', 'wfred_']],
  [
    PURE,
    ['clz_', 'ctz_', 'popcount_', 'add_sat_', 'sub_sat_', 'mul_hi_', 'mul24_', 'grid_is_valid', 'multi_grid_num_grids'],
  ],
  [PURE, ['fdot2', 'sdot', 'udot', 'image_']],
  {
    get_local_id: query('local-id'),
    get_global_id: query('global-id'),
    get_group_id: query('group-id'),
    get_local_size: query('local-size'),
    get_enqueued_local_size: query('local-size'),
    get_global_size: query('global-size'),
    get_global_offset: query('global-offset'),
    get_num_groups: query('group-count'),
    get_work_dim: query('work-dimensions'),
    get_local_linear_id: query('local-linear-id'),
    get_global_linear_id: query('global-linear-id'),
    lane_u32: query('subgroup-local-id'),
    barrier: BARRIER,
    dm_alloc: ALLOCATION,
  },
);

function operationOf(call: CallSite, { name, isDeclaration }: IrFunction): WorkItemOperation | undefined {
  if (name.startsWith(INTRINSIC_PREFIX))
    return AMDGPU_INTRINSICS.operationOf(name.slice(INTRINSIC_PREFIX.length), call);
  // This library is all maths. Only `nan` reads through a pointer, and what it reads is a literal.
  if (name.startsWith('__ocml_')) return writesThroughPointers(call);
  if (!name.startsWith(LIBRARY_PREFIX)) return undefined;
  const known = LIBRARY.operationByPrefix(name.slice(LIBRARY_PREFIX.length), call);
  return known ?? (isDeclaration && !/barrier|sync|^__ockl_wg/.test(name) ? PER_WORK_ITEM : undefined);
}

/** LLVM 23 renamed the architecture. */
const isAmdgpu = ({ triple }: Module): boolean => /^amd(gcn|gpu)/.test(triple);

export const amdgpuModel: WorkItemModel = {
  name: 'amdgpu',
  kernels: (module) => module.functions().filter((fn) => ENTRY_CONVENTIONS.has(fn.callingConvention)),
  maxGroupSize: (kernel) => sizesIn(textOf(kernel, 'amdgpu-flat-work-group-size'))?.[1],
  subgroupSize(kernel) {
    const size = /\+wavefrontsize(32|64)\b/.exec(textOf(kernel, 'target-features') ?? '')?.[1];
    return size === undefined ? undefined : Number(size);
  },
  call: operationOf,
  assembly: (call, assembly) => (isAmdgpu(call.function.module) ? amdgpuAssemblyOperation(assembly) : undefined),
  // A shader gets in scalar registers what its waves share, and all else in vector registers.
  argument({ parent: { callingConvention }, attributes }) {
    if (callingConvention === 'amdgpu_kernel' || !ENTRY_CONVENTIONS.has(callingConvention)) return undefined;
    return varying('is an input of the shader', attributes.has('inreg') ? 'workgroup' : undefined);
  },
  memoryKind: (addressSpace, module) => (isAmdgpu(module) ? MEMORY[addressSpace] : undefined),
};
