/** What LLVM's target-independent intrinsics mean to work-items. It is consulted after every registered model. */
import { BuiltInTable, type WorkItemModel, type WorkItemOperation } from '@gpuir/ir-analysis';

const PURE: WorkItemOperation = { kind: 'pure' };
const ANY_ACCESS: WorkItemOperation = { kind: 'varying', reason: 'is an access that is not followed' };

// prettier-ignore
const MARKERS = [
  'dbg', 'lifetime', 'invariant.start', 'invariant.end', 'assume', 'donothing', 'sideeffect', 'prefetch', 'fake.use',
  'var.annotation', 'experimental.noalias.scope.decl', 'experimental.convergence', 'expect', 'is.constant', 'objectsize',
];

// prettier-ignore
const COMPUTATIONS = [
  'ptrmask', 'vscale', 'stepvector', 'abs', 'smin', 'smax', 'umin', 'umax', 'scmp', 'ucmp', 'ctpop', 'ctlz', 'cttz', 'bswap',
  'bitreverse', 'fshl', 'fshr', 'sadd', 'uadd', 'ssub', 'usub', 'smul', 'umul', 'sdiv', 'udiv', 'sshl', 'ushl', 'fptosi.sat',
  'fptoui.sat', 'sqrt', 'pow', 'powi', 'sin', 'cos', 'tan', 'asin', 'acos', 'atan', 'atan2', 'sinh', 'cosh', 'tanh', 'sincos',
  'sincospi', 'modf', 'exp', 'exp2', 'exp10', 'log', 'log2', 'log10', 'ldexp', 'frexp', 'fma', 'fmuladd', 'fabs', 'minnum',
  'maxnum', 'minimum', 'maximum', 'minimumnum', 'maximumnum', 'copysign', 'floor', 'ceil', 'trunc', 'rint', 'lrint',
  'llrint', 'round', 'lround', 'llround', 'nearbyint', 'roundeven', 'canonicalize', 'is.fpclass', 'fptrunc.round',
  'arithmetic.fence', 'convert.to.fp16', 'convert.from.fp16', 'vector', 'experimental.vector', 'experimental.constrained',
  'matrix.multiply', 'matrix.transpose', 'get.active.lane.mask',
];

/** Without `llvm.`. */
const INTRINSICS = new BuiltInTable(
  [PURE, MARKERS],
  [PURE, COMPUTATIONS],
  [{ kind: 'pure', writes: [0], reads: [1] }, ['memcpy', 'memmove']],
  [{ kind: 'abort' }, ['trap', 'ubsantrap']],
  [ANY_ACCESS, ['memcpy.element', 'memmove.element', 'memset.element', 'experimental.vector.histogram']],
  {
    memset: { kind: 'pure', writes: [0] },
    'masked.load': { kind: 'pure', reads: [0] },
    'masked.store': { kind: 'pure', writes: [1] },
  },
);

export const llvmIntrinsicsModel: WorkItemModel = {
  name: 'llvm',
  call: (call, callee) =>
    callee.isIntrinsic ? INTRINSICS.operationOf(callee.name.slice('llvm.'.length), call) : undefined,
  // Assembly that is empty, or only a comment, is there to stop the optimiser. It hands back the inputs that are tied.
  assembly(_, { assembly, constraints }) {
    if (!/^\s*((\/\/|#|;).*)?$/.test(assembly)) return undefined;
    const list = constraints.split(',');
    const isTied = list.every((each, index) => !each.startsWith('=') || list.includes(String(index)));
    return isTied ? PURE : { kind: 'varying', reason: 'is whatever a register holds' };
  },
};
