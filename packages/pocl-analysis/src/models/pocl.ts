/** Inside PoCL, ids and sizes are global variables that the work-group function sets. Kernels are OpenCL's. */
import { BuiltInTable, type WorkItemModel, type WorkItemOperation } from '@gpuir/ir-analysis';
import { isOpenCl } from './opencl.js';
import { BARRIER, PURE } from './rows.js';

const VARIABLES = new Map<string, WorkItemOperation>(
  Object.entries({
    ...BuiltInTable.dimensions('_local_id_', 'local-id'),
    ...BuiltInTable.dimensions('_global_id_', 'global-id'),
    ...BuiltInTable.dimensions('_group_id_', 'group-id'),
    ...BuiltInTable.dimensions('_local_size_', 'local-size'),
    ...BuiltInTable.dimensions('_num_groups_', 'group-count'),
    ...BuiltInTable.dimensions('_global_offset_', 'global-offset'),
    _work_dim: { kind: 'query', query: 'work-dimensions' },
    _pocl_sub_group_size: { kind: 'query', query: 'max-subgroup-size' },
    _pocl_gvar_buffer: PURE,
  }),
);

export const poclModel: WorkItemModel = {
  name: 'pocl',
  call: (_, { name }) => (name === 'pocl.barrier' || name === 'pocl.workgroup_barrier' ? BARRIER : undefined),
  variable: ({ name, isDeclaration, module }) => (isDeclaration || isOpenCl(module) ? VARIABLES.get(name) : undefined),
};
