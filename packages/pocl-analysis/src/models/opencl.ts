/** OpenCL C as clang compiles it, for any triple. */
import { underlyingObjectOf, type WorkItemModel, type WorkItemOperation } from '@gpuir/ir-analysis';
import { type CallSite, type Instruction, type IrFunction, isCallSite, isConstant, type Value } from '@gpuir/ir-core';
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

function isMarkedKernel(fn: IrFunction): boolean {
  return fn.callingConvention === 'spir_kernel' || fn.getMetadata('kernel_arg_access_qual') !== undefined;
}

/** Whether it may run the program's code, wait, or find out something that its operands do not tell, such as an id. */
function goesBeyondArithmetic(instruction: Instruction): boolean {
  if (instruction.operands().some(pointsToState)) return true;
  if (!isCallSite(instruction)) return false;
  const callee = instruction.calledFunction;
  if (callee?.isDeclaration !== true || /^(_Z|get_|__spirv_|__ockl_)|barrier/.test(callee.name)) return true;
  if (callee.isIntrinsic && instruction.hasAttribute('convergent')) return true;
  return instruction.type.kind !== 'void' && instruction.arguments().every(isConstant);
}

/** A built-in may look things up in tables, but in no other variable. */
function pointsToState(value: Value): boolean {
  const object = isConstant(value) ? underlyingObjectOf(value) : value;
  return object.kind === 'variable' && (!object.isConstant || object.initializer === undefined);
}

/**
 * Whether a function with a body and a built-in's name is that built-in, as linked in by PoCL. It may instead be the
 * program's own `step` or `mix`, so when in doubt the body decides.
 */
function isLinkedBuiltIn(fn: IrFunction): boolean {
  return (
    fn.functionType.parameters.every((type) => type.kind !== 'pointer') &&
    !fn.instructions().some(goesBeyondArithmetic) &&
    fn.module.definitions().some(isMarkedKernel)
  );
}

function operationOf(call: CallSite, callee: IrFunction): WorkItemOperation | undefined {
  const { name, isDeclaration } = callee;
  // PoCL renames some built-ins with the prefix `_cl_`.
  const mangled = identifierOf(name)?.replace(/^_cl_/, '');
  if ((mangled ?? name) === 'barrier' && (isDeclaration || name.endsWith('barrierj'))) return BARRIER;
  if (name === '__translate_sampler_initializer') return PURE;
  const operation = lookUp(WORK_ITEM_FUNCTIONS, mangled ?? name);
  if (operation?.kind === 'query' && call.argumentCount > 0) return { ...operation, dimension: call.operand(0) };
  if (operation !== undefined || mangled === undefined) return operation;
  const builtIn = /^atom(ic)?_/.test(mangled) ? ATOMIC : libraryOperation(mangled, call);
  return builtIn && (isDeclaration || isLinkedBuiltIn(callee)) ? builtIn : undefined;
}

export const openclModel: WorkItemModel = {
  name: 'opencl',
  kernels(module) {
    const listed = new Set(module.getNamedMetadata('opencl.kernels').map((node) => node.getValue(0)));
    const isHelper = (fn: IrFunction): boolean =>
      fn.name.startsWith(KERNEL_BODY_PREFIX) || fn.getMetadata('pocl_generated') !== undefined;
    return module.definitions().filter((fn) => (isMarkedKernel(fn) || listed.has(fn)) && !isHelper(fn));
  },
  call: operationOf,
  // On a CPU there is one address space. A GPU's own model rules out its private one.
  isShared: (addressSpace, module) => addressSpace !== 0 || !module.triple.startsWith('spir'),
};
