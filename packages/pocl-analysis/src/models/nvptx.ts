/** NVPTX's intrinsics, and the device library that CUDA calls. */
import type { WorkItemModel } from '@gpuir/ir-analysis';
import type { MetadataNode } from '@gpuir/ir-core';
import { BARRIER, GROUP_WIDE, lookUp, type NameTable, PURE, SUBGROUP_BARRIER } from './name-tables.js';

const LOCAL_ADDRESS_SPACE = 5;

/** Without `llvm.nvvm.`. A barrier that names a thread count, or is not aligned, may be meant for part of a block. */
const INTRINSICS: NameTable = [
  [/^read\.ptx\.sreg\.tid\.([xyz])$/, 'local-id'],
  [/^read\.ptx\.sreg\.ctaid\.([xyz])$/, 'group-id'],
  [/^read\.ptx\.sreg\.ntid\.([xyz])$/, 'local-size'],
  [/^read\.ptx\.sreg\.nctaid\.([xyz])$/, 'group-count'],
  [/^read\.ptx\.sreg\.laneid$/, 'subgroup-local-id'],
  [/^read\.ptx\.sreg\.warpsize$/, 'max-subgroup-size'],
  [/^read\.ptx\.sreg\.(gridid|n?clusterid|cluster\.n?cta(id|rank))\b/, PURE],
  [/^(barrier0|barrier\.n|bar\.sync|barrier\.cta\.sync\.aligned\.all)$/, BARRIER],
  [/^(barrier0\.(and|or|popc)|barrier\.cta\.red\.(and|or|popc)\.aligned\.all)$/, GROUP_WIDE],
  [/^bar\.warp\.sync$/, SUBGROUP_BARRIER],
  [/^vote\.(all|any|uni|ballot)\.sync$/, { kind: 'collective', scope: 'subgroup', given: [0] }],
  [/^ld[gu]\.global\b/, { kind: 'pure', reads: [0] }],
  [/^(add|mul|mul24|mulhi|div|fma|fmin|fmax|fabs|rcp|r?sqrt|sin|cos|ex2|lg2|floor|ceil|round|trunc)\b/, PURE],
  [/^(saturate|sad|prmt|reflect|(f|d|u?i|u?ll)2(f|d|h|u?i|u?ll))\b/, PURE],
];

/** An annotation is a function, then keys and their values. */
function marksKernel(node: MetadataNode): boolean {
  return node.operands.some((_, i) => i % 2 === 1 && node.getString(i) === 'kernel' && node.getNumber(i + 1) !== 0);
}

export const nvptxModel: WorkItemModel = {
  name: 'nvptx',
  kernels(module) {
    const annotations = module.getNamedMetadata('nvvm.annotations').filter(marksKernel);
    const listed = new Set(annotations.map((node) => node.getValue(0)));
    return module.functions().filter((fn) => fn.callingConvention === 'ptx_kernel' || listed.has(fn));
  },
  call(call, { name }) {
    if (name.startsWith('llvm.nvvm.')) return lookUp(INTRINSICS, name.slice('llvm.nvvm.'.length));
    if (name === '__assertfail') return { kind: 'abort' };
    if (!name.startsWith('__nv_') || name.startsWith('__nv_cvta') || call.argumentCount === 0) return undefined;
    // libdevice is arithmetic alone. Its functions take pointers only to give further results.
    const writes = call.arguments().flatMap((argument, index) => (argument.type.kind === 'pointer' ? [index] : []));
    return /atomic/i.test(name) ? undefined : { kind: 'pure', writes };
  },
  isShared: (addressSpace, { triple }) =>
    triple.startsWith('nvptx') ? addressSpace !== LOCAL_ADDRESS_SPACE : undefined,
};
