/** LLVM's `llvm.nvvm.*` intrinsics of every release, and libNVVM's, without that prefix. */
import {
  type BarrierOperation,
  type BuiltInRow,
  BuiltInTable,
  type Collective,
  type CollectiveOperator,
  type WorkItemOperation,
} from '@gpuir/ir-analysis';
import type { Value } from '@gpuir/ir-core';
import {
  acrossLanes,
  ATOMIC,
  CLOCK,
  LANE_EXCHANGE,
  numberOf,
  PER_WORK_ITEM,
  PURE,
  readsThroughPointers,
  varying,
} from './rows.js';

/** PTX's special registers, without `%`. An intrinsic spells the `_` after `cluster` and `lanemask` as a dot. */
export const SPECIAL_REGISTERS = new BuiltInTable(
  BuiltInTable.dimensions('tid.', 'local-id'),
  BuiltInTable.dimensions('ctaid.', 'group-id'),
  BuiltInTable.dimensions('ntid.', 'local-size'),
  BuiltInTable.dimensions('nctaid.', 'group-count'),
  [PURE, ['tid.w', 'ctaid.w', 'ntid.w', 'nctaid.w', 'gridid', 'nsmid', 'nwarpid', 'nclusterid', 'is_explicit_cluster']],
  [PURE, ['cluster.nctaid', 'cluster.nctarank', 'dynamic_smem_size', 'total_smem_size', 'aggr_smem_size']],
  [PURE, ['begin', 'end', 'cap', '0', '1'].map((suffix) => `reserved_smem_offset_${suffix}`)],
  [PURE, Array.from({ length: 32 }, (_, number) => `envreg${number}`)],
  [varying("is the block's place in its cluster", 'workgroup'), ['cluster.ctaid', 'cluster.ctarank']],
  [
    CLOCK,
    ['clock', 'clock64', 'clock_hi', 'globaltimer', 'globaltimer_lo', 'globaltimer_hi', 'pm0', 'pm1', 'pm2', 'pm3'],
  ],
  // A block can be moved while it runs, so its threads may read different `smid`s.
  [PER_WORK_ITEM, ['lanemask', 'warpid', 'smid']],
  {
    laneid: { kind: 'query', query: 'subgroup-local-id' },
    warpsize: { kind: 'query', query: 'max-subgroup-size' },
    clusterid: varying('is the id of the cluster', 'cluster'),
  },
);

const VOTES = { and: 'all', or: 'any', popc: 'count' } as const;

const blockBarrier = (fields?: Partial<BarrierOperation>): WorkItemOperation => ({
  kind: 'barrier',
  scope: 'workgroup',
  ...fields,
});
const wholeBlock: BuiltInRow = (_, id) => blockBarrier({ id, uniformArguments: [0] });
const counted: BuiltInRow = (_, id, count) => blockBarrier({ id, count });

const votingBarriers = Object.entries(VOTES).map(([suffix, name]): Record<string, BuiltInRow> => {
  const all: BuiltInRow = (_, id, value) => blockBarrier({ id, computes: { name, value }, uniformArguments: [0] });
  const some: BuiltInRow = (_, id, count, value) => blockBarrier({ id, count, computes: { name, value } });
  return {
    [`barrier0.${suffix}`]: (_, value) => blockBarrier({ computes: { name, value } }),
    [`barrier.cta.red.${suffix}.all`]: all,
    [`barrier.cta.red.${suffix}.aligned.all`]: all,
    [`barrier.cta.red.${suffix}.count`]: some,
    [`barrier.cta.red.${suffix}.aligned.count`]: some,
  };
});

const shuffles = Object.entries({ idx: 'index', up: 'up', down: 'down', bfly: 'xor' } as const).map(
  ([suffix, mode]): Record<string, BuiltInRow> => {
    // A shuffle that returns a struct also says whether the lane was in range.
    const shuffle = (isPlain: boolean, value: Value, lane: Value, clamp: Value): Collective =>
      isPlain ? { name: 'shuffle', mode, value, lane, clamp } : { name: 'other' };
    return {
      [`shfl.${suffix}`]: ({ type }, value, lane, clamp) =>
        acrossLanes(shuffle(type.kind !== 'struct', value, lane, clamp)),
      [`shfl.sync.${suffix}`]: ({ type }, mask, value, lane, clamp) =>
        acrossLanes(shuffle(type.kind !== 'struct', value, lane, clamp), mask),
    };
  },
);

const votes = Object.entries({ all: 'all', any: 'any', uni: 'all-equal', ballot: 'ballot' } as const).map(
  ([suffix, name]): Record<string, BuiltInRow> => ({
    [`vote.${suffix}`]: (_, value) => acrossLanes({ name, value }),
    [`vote.${suffix}.sync`]: (_, mask, value) => acrossLanes({ name, value }, mask),
  }),
);

const REDUCTIONS: readonly CollectiveOperator[] = ['add', 'min', 'max', 'umin', 'umax', 'and', 'or', 'xor'];
const reductions = REDUCTIONS.map((operator): Record<string, BuiltInRow> => ({
  [`redux.sync.${operator}`]: (_, value, mask) => acrossLanes({ name: 'reduce', operator, value }, mask),
}));

// prettier-ignore
const COMPUTATIONS = [
  'abs', 'add', 'bitcast', 'bmsk', 'brev32', 'brev64', 'ceil', 'clz', 'compiler', 'cos', 'div', 'ex2', 'fabs', 'floor',
  'flo', 'fma', 'fmax', 'fmin', 'fns', 'fshl', 'fshr', 'idp2a', 'idp4a', 'istypep', 'lg2', 'lohi', 'max', 'min', 'move',
  'mul', 'mul24', 'mulhi', 'neg', 'popc', 'prmt', 'rcp', 'reflect', 'rotate', 'round', 'rsqrt', 'sad', 'saturate', 'sext',
  'sin', 'sqrt', 'sub', 'swap', 'tanh', 'trunc', 'zext', 'isspacep', 'is_explicit_cluster', 'ptr', 'internal',
  // Conversions.
  'bf16x2', 'bf2h', 'd2f', 'd2i', 'd2ll', 'd2ui', 'd2ull', 'e2m1x2', 'e2m3x2', 'e3m2x2', 'e4m3x2', 'e5m2x2', 'f16x2',
  'f2bf16', 'f2f16', 'f2h', 'f2i', 'f2ll', 'f2tf32', 'f2ui', 'f2ull', 'f32x4', 'ff', 'ff2bf16x2', 'ff2f16x2', 'h2f', 'i2d',
  'i2f', 'll2d', 'll2f', 'ue8m0x2', 'ui2d', 'ui2f', 'ull2d', 'ull2f',
  // Textures and surfaces, and hints.
  'suld', 'suq', 'sust', 'tex', 'texsurf', 'tld4', 'txq', 'applypriority', 'nanosleep', 'pm', 'prefetch', 'prefetchu',
];

export const NVVM_INTRINSICS = new BuiltInTable(
  ...votingBarriers,
  ...shuffles,
  ...votes,
  ...reductions,
  [PURE, COMPUTATIONS],
  [readsThroughPointers, ['ldg', 'ldu']],
  [wholeBlock, ['barrier.n', 'bar.sync', 'barrier.sync', 'barrier.cta.sync.all', 'barrier.cta.sync.aligned.all']],
  [counted, ['barrier.sync.cnt', 'barrier.cta.sync.count', 'barrier.cta.sync.aligned.count']],
  [
    (_, id, count): WorkItemOperation => blockBarrier({ id, count, phase: 'arrive' }),
    ['barrier.cta.arrive.count', 'barrier.cta.arrive.aligned.count'],
  ],
  [LANE_EXCHANGE, ['shfl', 'vote', 'match', 'elect', 'ldmatrix', 'stmatrix', 'mma', 'wmma', 'wgmma', 'tcgen05']],
  // An mbarrier counts arrivals, wherever they come from.
  [PER_WORK_ITEM, ['mbarrier', 'cp', 'st', 'discard', 'tensormap', 'clusterlaunchcontrol', 'griddepcontrol']],
  [PER_WORK_ITEM, ['mapa', 'getctarank', 'setmaxnreg', 'exit']],
  {
    barrier0: blockBarrier(),
    barrier: (call, id, count) =>
      call.calledFunction!.name === 'llvm.nvvm.barrier' ? blockBarrier({ id, count }) : undefined,
    'barrier.cluster.arrive': { kind: 'barrier', scope: 'cluster', phase: 'arrive' },
    'barrier.cluster.wait': { kind: 'barrier', scope: 'cluster', phase: 'wait' },
    'bar.warp.sync': (_, mask) => ({ kind: 'barrier', scope: 'subgroup', mask }),
    'match.any.sync': (_, mask, value) => acrossLanes({ name: 'match', value }, mask),
    'redux.sync': (_, __, mask) => ({ kind: 'collective', scope: 'subgroup', given: [1], mask }),
    // libNVVM has one intrinsic for all modes, and returns the predicate too.
    'vote.sync': (_, mask) => ({ kind: 'collective', scope: 'subgroup', given: [0], mask }),
    activemask: acrossLanes({ name: 'active-mask' }),
    'membar.cta': { kind: 'fence', scope: 'workgroup' },
    membar: (call) => ({ kind: 'fence', scope: numberOf(call.arguments().at(0)) === 1 ? 'workgroup' : 'grid' }),
    fence: { kind: 'fence', scope: 'grid' },
    atomic: ATOMIC,
  },
);
