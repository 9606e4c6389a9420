/** Inside PoCL, ids and sizes are global variables that the work-group function sets. Kernels are OpenCL's. */
import type { WorkItemModel } from '@gpuir/ir-analysis';
import { BARRIER, lookUp, type NameTable, PURE } from './name-tables.js';

const VARIABLES: NameTable = [
  [/^_local_id_([xyz])$/, 'local-id'],
  [/^_global_id_([xyz])$/, 'global-id'],
  [/^_group_id_([xyz])$/, 'group-id'],
  [/^_local_size_([xyz])$/, 'local-size'],
  [/^_num_groups_([xyz])$/, 'group-count'],
  [/^_global_offset_([xyz])$/, 'global-offset'],
  [/^_work_dim$/, 'work-dimensions'],
  [/^_pocl_sub_group_size$/, 'max-subgroup-size'],
  [/^_pocl_gvar_buffer$/, PURE],
];

export const poclModel: WorkItemModel = {
  name: 'pocl',
  call: (_, callee) => (/^pocl\.(workgroup_)?barrier$/.test(callee.name) ? BARRIER : undefined),
  variable: (variable) => lookUp(VARIABLES, variable.name),
};
