/** NVPTX, as CUDA, Triton, Numba and Julia target it. */
import {
  perModule,
  type GroupSize,
  type MemoryKind,
  type WorkItemModel,
  type WorkItemOperation,
} from '@gpuir/ir-analysis';
import type { CallSite, IrFunction, Module } from '@gpuir/ir-core';
import { cudaLibraryOperation } from './cuda-library.js';
import { startsGridSync } from './grid-sync.js';
import { NVVM_INTRINSICS, SPECIAL_REGISTERS } from './nvvm-intrinsics.js';
import { ptxOperation } from './ptx-assembly.js';
import { sizesIn, textOf } from './stated-sizes.js';

const INTRINSIC_PREFIX = 'llvm.nvvm.';
const REGISTER_PREFIX = 'llvm.nvvm.read.ptx.sreg.';
const WARP_SIZE = 32;

/** clang's headers wrap these intrinsics in functions that unoptimised code does not inline. */
const WRAPPERS = new Map([
  ['_Z14__barrier_syncj', 'barrier.sync'],
  ['_Z20__barrier_sync_countjj', 'barrier.sync.cnt'],
]);

/** By address space. Tensor memory is 6, the shared memory of a cluster 7, and a kernel's parameters 101. */
const MEMORY: Readonly<Record<number, MemoryKind>> = {
  0: 'generic',
  1: 'global',
  3: 'group',
  4: 'constant',
  5: 'private',
  6: 'group',
  7: 'group',
  101: 'constant',
};

/** Each node of `!nvvm.annotations` is a function, then keys and their values. */
const annotations = perModule((module: Module) => {
  const all = new Map<unknown, Map<string | undefined, number | undefined>>();
  for (const node of module.getNamedMetadata('nvvm.annotations')) {
    if (!all.has(node.getValue(0))) all.set(node.getValue(0), new Map());
    for (let i = 1; i + 1 < node.operands.length; i += 2)
      all.get(node.getValue(0))!.set(node.getString(i), node.getNumber(i + 1));
  }
  return all;
});

/** `reqntid` or `maxntid`: an attribute since LLVM 21, and an annotation for each dimension before. */
function statedSize(kernel: IrFunction, key: string): GroupSize | undefined {
  const sizes = ['x', 'y', 'z'].map((letter) =>
    annotations(kernel.module)
      .get(kernel)
      ?.get(key + letter),
  );
  const annotated = sizes.some((size) => size !== undefined) ? sizes.map((size) => size ?? 1).join() : undefined;
  return sizesIn(textOf(kernel, `nvvm.${key}`) ?? annotated);
}

function operationOf(call: CallSite, callee: IrFunction): WorkItemOperation | undefined {
  const { name } = callee;
  if (name.startsWith(REGISTER_PREFIX)) return SPECIAL_REGISTERS.operationOf(name.slice(REGISTER_PREFIX.length), call);
  const intrinsic = name.startsWith(INTRINSIC_PREFIX) ? name.slice(INTRINSIC_PREFIX.length) : WRAPPERS.get(name);
  if (intrinsic === undefined) return cudaLibraryOperation(call, callee);
  const operation = NVVM_INTRINSICS.operationOf(intrinsic, call);
  const isForBlock = operation?.kind === 'barrier' && operation.scope === 'workgroup' && operation.count === undefined;
  return isForBlock && startsGridSync(call) ? { ...operation, scope: 'grid' } : operation;
}

function kernelsOf(module: Module): IrFunction[] {
  return module
    .functions()
    .filter((fn) => fn.callingConvention === 'ptx_kernel' || annotations(module).get(fn)?.get('kernel'));
}

/** Triton names no triple. */
const isNvptx = perModule((module: Module) =>
  module.triple === '' ? kernelsOf(module).length > 0 : module.triple.startsWith('nvptx'),
);

export const nvptxModel: WorkItemModel = {
  name: 'nvptx',
  kernels: kernelsOf,
  groupSize: (kernel) => statedSize(kernel, 'reqntid'),
  maxGroupSize: (kernel) => statedSize(kernel, 'maxntid')?.reduce((product, size) => product * size),
  subgroupSize: (kernel) => (isNvptx(kernel.module) ? WARP_SIZE : undefined),
  call: operationOf,
  assembly: (call, assembly) => (isNvptx(call.function.module) ? ptxOperation(call, assembly) : undefined),
  memoryKind: (addressSpace, module) => (isNvptx(module) ? MEMORY[addressSpace] : undefined),
};
