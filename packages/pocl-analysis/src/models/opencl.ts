/** OpenCL C as clang compiles it, for any triple. */
import type { WorkItemModel, WorkItemOperation } from '@gpuir/ir-analysis';
import type { CallSite, IrFunction } from '@gpuir/ir-core';
import {
  ATOMIC,
  BARRIER,
  GROUP_WIDE,
  identifierOf,
  lookUp,
  type NameTable,
  PURE,
  SUBGROUP_BARRIER,
  SUBGROUP_WIDE,
} from './name-tables.js';
import { libraryOperation } from './opencl-library.js';

/** clang 21 and later put a kernel's body in a function with this prefix, which keeps the kernel's metadata. */
export const KERNEL_BODY_PREFIX = '__clang_ocl_kern_imp_';

const WORK_ITEM_FUNCTIONS: NameTable = [
  [/^get_local_id$/, 'local-id'],
  [/^get_global_id$/, 'global-id'],
  [/^get_local_linear_id$/, 'local-linear-id'],
  [/^get_global_linear_id$/, 'global-linear-id'],
  [/^get_group_id$/, 'group-id'],
  [/^get_num_groups$/, 'group-count'],
  [/^get_(?:enqueued_)?local_size$/, 'local-size'],
  [/^get_global_size$/, 'global-size'],
  [/^get_global_offset$/, 'global-offset'],
  [/^get_work_dim$/, 'work-dimensions'],
  [/^get_sub_group_local_id$/, 'subgroup-local-id'],
  [/^get_sub_group_id$/, 'subgroup-id'],
  [/^get_sub_group_size$/, 'subgroup-size'],
  [/^get_max_sub_group_size$/, 'max-subgroup-size'],
  [/^get_(?:enqueued_)?num_sub_groups$/, 'subgroup-count'],
  [/^work_group_(all|any|broadcast|reduce_\w+)$/, GROUP_WIDE],
  [/^async_work_group_(strided_)?copy$/, GROUP_WIDE],
  [/^(work_group_(barrier|scan_\w+)|wait_group_events)$/, BARRIER],
  [/^sub_group_barrier$/, SUBGROUP_BARRIER],
  [/^sub_group_(non_uniform_)?(all|any|all_equal|reduce_\w+|ballot|broadcast_first)$/, SUBGROUP_WIDE],
  [/^sub_group_((non_uniform_)?broadcast|shuffle)$/, { kind: 'collective', scope: 'subgroup', given: [1] }],
];

function operationOf(call: CallSite, callee: IrFunction): WorkItemOperation | undefined {
  const { name, isDeclaration } = callee;
  if (name === '_Z7barrierj' || name === '_Z11_cl_barrierj' || (name === 'barrier' && isDeclaration)) return BARRIER;
  if (name === '__translate_sampler_initializer') return PURE;
  // PoCL renames some built-ins with the prefix `_cl_`.
  const identifier = identifierOf(name)?.replace(/^_cl_/, '');
  const operation = lookUp(WORK_ITEM_FUNCTIONS, identifier ?? (isDeclaration ? name : ''));
  if (operation?.kind === 'query' && call.argumentCount > 0) return { ...operation, dimension: call.operand(0) };
  // A function with a body may be the program's own `step` or `mix`, so the body decides.
  if (operation !== undefined || identifier === undefined || !isDeclaration) return operation;
  return /^atom(ic)?_/.test(identifier) ? ATOMIC : libraryOperation(identifier, call);
}

export const openclModel: WorkItemModel = {
  name: 'opencl',
  kernels(module) {
    const listed = new Set(module.getNamedMetadata('opencl.kernels').map((node) => node.getValue(0)));
    const isMarked = (fn: IrFunction): boolean =>
      fn.callingConvention === 'spir_kernel' ||
      listed.has(fn) ||
      fn.getMetadata('kernel_arg_access_qual') !== undefined;
    const isHelper = (fn: IrFunction): boolean =>
      fn.name.startsWith(KERNEL_BODY_PREFIX) || fn.getMetadata('pocl_generated') !== undefined;
    return module.definitions().filter((fn) => isMarked(fn) && !isHelper(fn));
  },
  call: operationOf,
  // On a CPU there is one address space. A GPU's own model rules out its private one.
  isShared: (addressSpace, module) => addressSpace !== 0 || !module.triple.startsWith('spir'),
};
