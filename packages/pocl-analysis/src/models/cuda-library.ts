/** The functions that CUDA's libdevice and device runtime provide. */
import { BuiltInTable, type WorkItemOperation } from '@gpuir/ir-analysis';
import type { CallSite, IrFunction } from '@gpuir/ir-core';
import { identifierOf } from './mangled-names.js';
import { COMMON_MATHS } from './opencl-library.js';
import {
  ALLOCATION,
  BARRIER,
  PER_WORK_ITEM,
  PURE,
  readsThroughPointers,
  varying,
  writesThroughPointers,
} from './rows.js';

/** Without `__nv_`, `fast_`, a rounding mode, and the `f` of single precision. */
// prettier-ignore
const LIBDEVICE = new Set([
  ...COMMON_MATHS,
  'abs', 'brev', 'brevll', 'byte_perm', 'clz', 'clzll', 'cyl_bessel_i0', 'cyl_bessel_i1', 'dadd', 'ddiv', 'dmul', 'drcp',
  'dsqrt', 'dsub', 'erfcinv', 'erfcx', 'erfinv', 'fadd', 'fdiv', 'fdivide', 'ffs', 'ffsll', 'finite', 'fmaf_ieee', 'fmul',
  'frcp', 'frexp', 'frsqrt', 'fsqrt', 'fsub', 'hadd', 'isfinited', 'isinf', 'isinfd', 'isnan', 'isnand', 'j0', 'j1', 'jn',
  'llabs', 'llmax', 'llmin', 'llrint', 'llround', 'max', 'min', 'modf', 'mul24', 'mul64hi', 'mulhi', 'nearbyint', 'norm3d',
  'norm4d', 'normcdf', 'normcdfinv', 'popc', 'popcll', 'powi', 'rcbrt', 'rcp64h', 'remquo', 'rhadd', 'rhypot', 'rnorm3d',
  'rnorm4d', 'sad', 'saturate', 'scalbn', 'signbit', 'signbitd', 'sincos', 'sincospi', 'uhadd', 'ullmax', 'ullmin', 'umax',
  'umin', 'umul24', 'umul64hi', 'umulhi', 'urhadd', 'usad', 'y0', 'y1', 'yn',
]);

/** As in `double2ll` and `int_as_float`. */
const CONVERSION = /^(double|float|half|u?int|u?ll|longlong|hiloint)(2|_as_)[a-z]+$/;

const GRID_BARRIER: WorkItemOperation = { kind: 'barrier', scope: 'grid' };

/** Whole names, with no body needed. */
const RUNTIME = new BuiltInTable(
  [ALLOCATION, ['__nv_aligned_device_malloc', '__nv_aligned_device_malloc_impl']],
  [readsThroughPointers, ['__nv_nan', '__nv_nanf', '__nv_norm', '__nv_normf', '__nv_rnorm', '__nv_rnormf']],
  [PURE, ['__nvvm_reflect', '__nv_bswap16_impl', '__nv_bswap32_impl', '__nv_bswap64_impl']],
  [PURE, ['__nv_clusterDim_impl', '__nv_clusterSizeInBlocks_impl', '__nv_clusterGridDimInClusters_impl']],
  [
    varying("is the block's place in the grid", 'workgroup'),
    ['__nv_clusterIdx_impl', '__nv_clusterRelativeBlockIdx_impl'],
  ],
  [varying("is the block's place in its cluster", 'workgroup'), ['__nv_clusterRelativeBlockRank_impl']],
  [
    { kind: 'barrier', scope: 'cluster', phase: 'arrive' },
    ['__nv_cluster_barrier_arrive_impl', '__nv_cluster_barrier_arrive_relaxed_impl'],
  ],
  [GRID_BARRIER, ['cudaCGSynchronize', 'cudaCGSynchronizeGrid']],
  { __nv_cluster_barrier_wait_impl: { kind: 'barrier', scope: 'cluster', phase: 'wait' }, __syncthreads: BARRIER },
);

export function cudaLibraryOperation(call: CallSite, callee: IrFunction): WorkItemOperation | undefined {
  const name = identifierOf(callee.name) ?? callee.name;
  const known = RUNTIME.operationOf(name, call);
  if (known !== undefined) return known;
  if (name.startsWith('__nv_')) {
    const stem = name.replace(/^__nv_(fast_)?|_r[nzud]$/g, '');
    if (LIBDEVICE.has(stem) || LIBDEVICE.has(stem.replace(/f$/, '')) || CONVERSION.test(stem))
      return writesThroughPointers(call);
  }
  // The device runtime launches kernels and manages streams. Each thread calls it for itself.
  const isReserved = /^(__nv_|__cuda|cuda[A-Z]|NRT_|__numba_)/.test(name) && !/barrier|_sync/i.test(name);
  return isReserved && callee.isDeclaration ? PER_WORK_ITEM : undefined;
}
