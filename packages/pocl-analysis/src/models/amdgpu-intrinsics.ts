/** LLVM's `llvm.amdgcn.*` intrinsics, without that prefix. */
import { type BuiltInRow, BuiltInTable, type CollectiveOperator, type WorkItemOperation } from '@gpuir/ir-analysis';
import {
  acrossLanes,
  ATOMIC,
  BARRIER,
  CLOCK,
  LANE_EXCHANGE,
  numberOf,
  PARTIAL_BARRIER,
  PER_WORK_ITEM,
  PURE,
  SUBGROUP_BARRIER,
  varying,
} from './rows.js';

const [WORKGROUP_BARRIER_ID, CLUSTER_BARRIER_ID] = [-1, -3];

/** One half of a split barrier. Any id but these two is a named barrier, for the waves that have joined it. */
export function splitBarrier(phase: 'arrive' | 'wait', id: number | undefined): WorkItemOperation {
  if (id === WORKGROUP_BARRIER_ID) return { kind: 'barrier', scope: 'workgroup', phase };
  if (id !== CLUSTER_BARRIER_ID) return { kind: 'barrier', scope: 'workgroup', phase, id, count: 'unknown' };
  // One wave signals the cluster's barrier for its whole group.
  return { kind: 'barrier', scope: 'cluster', phase, count: phase === 'arrive' ? 'unknown' : undefined };
}

const REDUCTIONS: readonly CollectiveOperator[] = ['add', 'min', 'max', 'umin', 'umax', 'and', 'or', 'xor'];
const reductions = REDUCTIONS.map((operator): Record<string, BuiltInRow> => ({
  [`wave.reduce.${operator}`]: (_, value) => acrossLanes({ name: 'reduce', operator, value }),
}));

// prettier-ignore
const COMPUTATIONS = [
  'add', 'alignbit', 'alignbyte', 'ashr', 'bitop3', 'class', 'cos', 'cubeid', 'cubema', 'cubesc', 'cubetc', 'cvt', 'div',
  'dot4', 'exp2', 'fdiv', 'fdot2', 'fdot2c', 'fma', 'fmad', 'fmed3', 'fmul', 'fract', 'frexp', 'ldexp', 'lerp', 'log',
  'mqsad', 'msad', 'mul', 'mulhi', 'perm', 'pk', 'prng', 'qsad', 'rcp', 'rsq', 'sad', 'sat', 'sbfe', 'sdot2', 'sdot4',
  'sdot8', 'sffbh', 'sin', 'sqrt', 'sudot4', 'sudot8', 'tanh', 'trig', 'ubfe', 'udot2', 'udot4', 'udot8', 'addrspacecast',
  'is', 'make', 'reloc', 's.bitreplicate', 's.quadmask', 's.wqm',
  // What the launch gives every work-item.
  'dispatch', 'implicitarg', 'implicit', 'queue', 'kernarg', 'groupstaticsize', 'lds.kernel.id', 'cluster.workgroup.max',
  // Hints to the scheduler.
  'iglp', 'sched', 's.nop', 's.sleep', 's.setprio',
];

const BUFFERS = ['buffer', 'tbuffer', 's.buffer', 'image'].concat(
  ['raw', 'raw.ptr', 'struct', 'struct.ptr'].flatMap((form) => [`${form}.buffer`, `${form}.tbuffer`]),
);

// prettier-ignore
const PER_LANE = [
  'call', 'cluster.load', 'cooperative', 'cs', 'dead', 'ds', 'else', 'end', 'endpgm', 'exp', 'flat', 'global', 'if', 'image',
  'init', 'interp', 'inverse', 'kill', 'lds', 'live', 'load', 'loop', 'mbcnt', 'pops', 'ps', 'raw', 'buffer', 's', 'struct',
  'tbuffer', 'tensor', 'unreachable', 'ds.gws.init', 's.barrier.init', 's.barrier.join', 's.barrier.leave',
];

// prettier-ignore
const ACROSS_LANES = [
  'mfma', 'mov', 'permlane', 'permlane16', 'permlane32', 'permlane64', 'permlanex16', 'set', 'smfmac', 'softwqm', 'strict',
  'swmmac', 'update', 'wmma', 'wqm', 'writelane', 'wwm', 'ds.bpermute', 'ds.permute', 'ds.swizzle',
];

export const AMDGPU_INTRINSICS = new BuiltInTable(
  BuiltInTable.dimensions('workitem.id.', 'local-id'),
  BuiltInTable.dimensions('workgroup.id.', 'group-id'),
  ...reductions,
  [PURE, COMPUTATIONS],
  [PER_WORK_ITEM, PER_LANE],
  [LANE_EXCHANGE, ACROSS_LANES],
  [PURE, BUFFERS.flatMap((family) => [`${family}.load`, `${family}.store`])],
  [PURE, ['image.getresinfo']],
  [ATOMIC, ['atomic', ...BUFFERS.map((family) => `${family}.atomic`)]],
  [CLOCK, ['s.memtime', 's.memrealtime']],
  [PARTIAL_BARRIER, ['s.barrier.signal.var', 'ds.gws.barrier']],
  [{ kind: 'collective', scope: 'subgroup' }, ['icmp', 'fcmp', 'wave.reduce']],
  [{ kind: 'query', query: 'subgroup-id' }, ['wave.id', 's.get.waveid.in.workgroup']],
  {
    wavefrontsize: { kind: 'query', query: 'max-subgroup-size' },
    'cluster.id': varying('is the id of the cluster', 'cluster'),
    'cluster.workgroup': varying("is the group's place in its cluster", 'workgroup'),
    's.barrier': BARRIER,
    's.barrier.signal': (_, id) => splitBarrier('arrive', numberOf(id)),
    's.barrier.wait': (_, id) => splitBarrier('wait', numberOf(id)),
    's.cluster.barrier': { kind: 'barrier', scope: 'cluster' },
    'wave.barrier': SUBGROUP_BARRIER,
    ballot: (_, value) => acrossLanes({ name: 'ballot', value }),
    readfirstlane: (_, value) => acrossLanes({ name: 'broadcast-first', value }),
    readlane: (_, value, lane) => acrossLanes({ name: 'broadcast', value, from: [lane] }),
    'wave.shuffle': (_, value, lane) => acrossLanes({ name: 'shuffle', mode: 'index', value, lane }),
  },
);
