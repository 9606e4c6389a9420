/** OpenCL C as clang compiles it, for any triple. */
import {
  perModule,
  BuiltInTable,
  type GroupSize,
  type MemoryKind,
  underlyingObjectOf,
  type WorkItemModel,
  type WorkItemOperation,
} from '@gpuir/ir-analysis';
import {
  type CallSite,
  type Instruction,
  type IrFunction,
  isCallSite,
  isConstant,
  type Module,
  type Value,
} from '@gpuir/ir-core';
import { identifierOf, parameterCodesOf } from './mangled-names.js';
import { GROUP_FUNCTIONS, WORK_ITEM_QUERIES } from './opencl-groups.js';
import { libraryOperation } from './opencl-library.js';
import { LANE_EXCHANGE, PER_WORK_ITEM, PURE } from './rows.js';

/** clang 21 and later put a kernel's body in a function with this prefix, which keeps the kernel's metadata. */
const KERNEL_BODY_PREFIX = '__clang_ocl_kern_imp_';

/** By address space. */
const SPIR_MEMORY: readonly MemoryKind[] = ['private', 'global', 'constant', 'group', 'generic'];

/** What clang lowers samplers, pipes, blocks and casts to, and the families of extensions, by how the names start. */
const LOWERED = new BuiltInTable(
  [PURE, ['__translate_sampler_initializer', '__get_kernel_', '__get_pipe_max_packets']],
  [PER_WORK_ITEM, ['__enqueue_kernel', '__read_pipe', '__write_pipe', '__reserve_', '__commit_', '__get_pipe_']],
  [PER_WORK_ITEM, ['__to_global', '__to_local', '__to_private']],
  [LANE_EXCHANGE, ['__sub_group_reserve_', '__sub_group_commit_', 'intel_sub_group_']],
  [
    (call): WorkItemOperation => ({
      kind: 'barrier',
      scope: 'workgroup',
      uniformResult: true,
      uniformArguments: [...call.arguments().keys()],
    }),
    ['__work_group_reserve_', '__work_group_commit_'],
  ],
);

function isMarkedKernel(fn: IrFunction): boolean {
  return fn.callingConvention === 'spir_kernel' || fn.getMetadata('kernel_arg_access_qual') !== undefined;
}

/** Only in OpenCL are the built-ins' names reserved. A CUDA program may have a `get_group_id` of its own. */
export const isOpenCl = perModule((module: Module): boolean => {
  if (module.getNamedMetadata('opencl.kernels').length > 0 || module.definitions().some(isMarkedKernel)) return true;
  return module.getNamedMetadata('opencl.ocl.version').length > 0 && !isCudaOrHip(module);
});

/** HIP's device libraries are written in OpenCL, and leave their version behind, so the triple has to decide. */
function isCudaOrHip({ triple }: Module): boolean {
  return /^(nvptx|amdgcn|amdgpu)/.test(triple);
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
    fn.functionType.parameters.every((type) => type.kind !== 'pointer') && !fn.instructions().some(goesBeyondArithmetic)
  );
}

/** A query takes one dimension or nothing, so any other overload is the program's own. */
function hasSignatureOfQuery({ name, functionType }: IrFunction, identifier: string): boolean {
  const takesDimension = !/linear|sub_group|work_dim/.test(identifier);
  const codes = parameterCodesOf(name);
  return functionType.parameters.length === Number(takesDimension) && ['', 'j', 'v'].includes(codes);
}

function operationOf(call: CallSite, callee: IrFunction): WorkItemOperation | undefined {
  const { name, isDeclaration, module } = callee;
  if (!isDeclaration && !isOpenCl(module)) return undefined;
  // PoCL renames some built-ins with the prefix `_cl_`.
  const mangled = identifierOf(name)?.replace(/^_cl_/, '');
  const identifier = mangled ?? name;
  const asked = WORK_ITEM_QUERIES.operationOf(identifier, call);
  if (asked !== undefined) return hasSignatureOfQuery(callee, identifier) ? asked : undefined;
  if (identifier === 'barrier' && !isDeclaration && !name.endsWith('barrierj')) return undefined;
  const operation = GROUP_FUNCTIONS.operationOf(identifier, call) ?? LOWERED.operationByPrefix(identifier, call);
  if (operation !== undefined || mangled === undefined || (isCudaOrHip(module) && !isOpenCl(module))) return operation;
  const builtIn = libraryOperation(mangled, call);
  return builtIn && (isDeclaration || isLinkedBuiltIn(callee)) ? builtIn : undefined;
}

/** Before LLVM 3.9, what is now attached to a kernel was a node of its entry in `!opencl.kernels`, led by its name. */
function attributeOf(kernel: IrFunction, name: string): (number | undefined)[] | undefined {
  const attached = kernel.getMetadata(name);
  if (attached !== undefined) return attached.operands.map((_, i) => attached.getNumber(i));
  const entry = kernel.module.getNamedMetadata('opencl.kernels').find((node) => node.getValue(0) === kernel);
  const listed = entry?.operands.find((node) => node?.kind === 'node' && node.getString(0) === name);
  return listed?.kind === 'node' ? listed.operands.slice(1).map((_, i) => listed.getNumber(i + 1)) : undefined;
}

function groupSizeOf(kernel: IrFunction): GroupSize | undefined {
  const [x, y = 1, z = 1] = attributeOf(kernel, 'reqd_work_group_size') ?? [];
  return x !== undefined && Math.min(x, y, z) > 0 ? [x, y, z] : undefined;
}

export const openclModel: WorkItemModel = {
  name: 'opencl',
  kernels(module) {
    const listed = new Set(module.getNamedMetadata('opencl.kernels').map((node) => node.getValue(0)));
    const isHelper = (fn: IrFunction): boolean =>
      fn.name.startsWith(KERNEL_BODY_PREFIX) || fn.getMetadata('pocl_generated') !== undefined;
    return module.definitions().filter((fn) => (isMarkedKernel(fn) || listed.has(fn)) && !isHelper(fn));
  },
  isKernelBody: (fn) => fn.name.startsWith(KERNEL_BODY_PREFIX),
  groupSize: groupSizeOf,
  subgroupSize: (kernel) => attributeOf(kernel, 'intel_reqd_sub_group_size')?.[0],
  call: operationOf,
  memoryKind: (addressSpace, { triple }) => (triple.startsWith('spir') ? SPIR_MEMORY[addressSpace] : undefined),
  // On a CPU there is one address space. A GPU's own model rules out its private one.
  isShared: () => true,
};
