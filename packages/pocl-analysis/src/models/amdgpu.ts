/** AMDGPU's intrinsics, and the device libraries that HIP calls. */
import type { WorkItemModel } from '@gpuir/ir-analysis';
import { BARRIER, GROUP_WIDE, lookUp, type NameTable, PURE, SUBGROUP_BARRIER, SUBGROUP_WIDE } from './name-tables.js';
import { libraryOperation } from './opencl-library.js';

const PRIVATE_ADDRESS_SPACE = 5;

/** Without `llvm.amdgcn.`. */
const INTRINSICS: NameTable = [
  [/^workitem\.id\.([xyz])$/, 'local-id'],
  [/^workgroup\.id\.([xyz])$/, 'group-id'],
  [/^wavefrontsize$/, 'max-subgroup-size'],
  [/^((dispatch|implicitarg|queue|kernarg\.segment)\.ptr|dispatch\.id|groupstaticsize)\b/, PURE],
  [/^s\.barrier(\.wait)?$/, BARRIER],
  [/^wave\.barrier$/, SUBGROUP_BARRIER],
  [/^(readfirstlane|ballot|[if]cmp|wave\.reduce)\b/, SUBGROUP_WIDE],
  [/^readlane\b/, { kind: 'collective', scope: 'subgroup', given: [1] }],
  [/^(rcp|rsq|sqrt|sin|cos|log|exp2|fract|ldexp|frexp|class|fmed3|[su]bfe|mul(hi)?\.[iu]24|[fsu]dot[248])\b/, PURE],
];

/** Without `__ockl_`. */
const LIBRARY: NameTable = [
  [/^get_local_id$/, 'local-id'],
  [/^get_global_id$/, 'global-id'],
  [/^get_group_id$/, 'group-id'],
  [/^get_local_size$/, 'local-size'],
  [/^get_global_size$/, 'global-size'],
  [/^get_num_groups$/, 'group-count'],
  [/^wgred_/, GROUP_WIDE],
  [/^wf(all|any|same|red)_/, SUBGROUP_WIDE],
];

export const amdgpuModel: WorkItemModel = {
  name: 'amdgpu',
  kernels: (module) => module.functions().filter((fn) => fn.callingConvention === 'amdgpu_kernel'),
  call(call, { name }) {
    if (name.startsWith('llvm.amdgcn.')) return lookUp(INTRINSICS, name.slice('llvm.amdgcn.'.length));
    if (name.startsWith('__ocml_')) return libraryOperation(name.replace(/^__ocml_|_f\d\d$/g, ''), call);
    if (name === '__assert_fail') return { kind: 'abort' };
    const operation = name.startsWith('__ockl_') ? lookUp(LIBRARY, name.slice('__ockl_'.length)) : undefined;
    return operation?.kind === 'query' && call.argumentCount > 0
      ? { ...operation, dimension: call.operand(0) }
      : operation;
  },
  isShared: (addressSpace, { triple }) =>
    triple.startsWith('amdgcn') ? addressSpace !== PRIVATE_ADDRESS_SPACE : undefined,
};
