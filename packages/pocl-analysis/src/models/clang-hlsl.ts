/** HLSL as clang compiles it, before the back end: `llvm.dx.*` for Direct3D, and the same under `llvm.spv.*` for Vulkan. */
import {
  type BuiltInRow,
  BuiltInTable,
  type CollectiveOperator,
  type MemoryKind,
  type WorkItemModel,
} from '@gpuir/ir-analysis';
import { acrossLanes, ATOMIC, PER_WORK_ITEM, PURE, query } from './rows.js';
import { sizesIn, textOf } from './stated-sizes.js';

const reduce =
  (operator: CollectiveOperator): BuiltInRow =>
  (_, value) =>
    acrossLanes({ name: 'reduce', operator, value });

// prettier-ignore
const COMPUTATIONS = [
  'all', 'any', 'asdouble', 'cross', 'degrees', 'distance', 'dot2', 'dot2add', 'dot3', 'dot4', 'dot4add', 'faceforward',
  'fdot', 'firstbitlow', 'firstbitshigh', 'firstbituhigh', 'frac', 'imad', 'isinf', 'isnan', 'legacyf16tof32', 'length',
  'lerp', 'nclamp', 'normalize', 'radians', 'reflect', 'refract', 'rsqrt', 'saturate', 'sclamp', 'sdot', 'sign',
  'smoothstep', 'splitdouble', 'step', 'uclamp', 'udot', 'umad', 'unpackhalf2x16', 'pushconstant', 'resource',
];

const INTRINSICS = new BuiltInTable(
  [PURE, COMPUTATIONS],
  [PER_WORK_ITEM, ['ddx', 'ddy', 'fwidth', 'discard', 'load.input', 'store.output']],
  [query('subgroup-local-id'), ['wave.getlaneindex', 'subgroup.local.invocation.id']],
  [query('max-subgroup-size'), ['wave.get.lane.count', 'subgroup.max.size']],
  {
    'thread.id': query('global-id'),
    'thread.id.in.group': query('local-id'),
    'flattened.thread.id.in.group': query('local-linear-id'),
    'group.id': query('group-id'),
    'workgroup.size': query('local-size'),
    'num.workgroups': query('group-count'),
    'global.size': query('global-size'),
    'global.offset': query('global-offset'),
    'num.subgroups': query('subgroup-count'),
    'subgroup.id': query('subgroup-id'),
    'subgroup.size': query('subgroup-size'),
    'group.memory.barrier.with.group.sync': { kind: 'barrier', scope: 'workgroup', fences: ['group'] },
    'device.memory.barrier.with.group.sync': { kind: 'barrier', scope: 'workgroup', fences: ['global'] },
    'all.memory.barrier.with.group.sync': { kind: 'barrier', scope: 'workgroup' },
    'group.memory.barrier': { kind: 'fence', scope: 'workgroup', fences: ['group'] },
    'device.memory.barrier': { kind: 'fence', scope: 'grid', fences: ['global'] },
    'all.memory.barrier': { kind: 'fence', scope: 'grid' },
    'resource.updatecounter': ATOMIC,
    wave: acrossLanes({ name: 'other' }),
    'wave.all': (_, value) => acrossLanes({ name: 'all', value }),
    'wave.any': (_, value) => acrossLanes({ name: 'any', value }),
    'wave.ballot': (_, value) => acrossLanes({ name: 'ballot', value }),
    'wave.active.countbits': (_, value) => acrossLanes({ name: 'count', value }),
    'wave.is.first.lane': acrossLanes({ name: 'elect' }),
    'wave.readlane': (_, value, lane) => acrossLanes({ name: 'shuffle', mode: 'index', value, lane }),
    'wave.reduce.sum': reduce('add'),
    'wave.reduce.usum': reduce('add'),
    'wave.reduce.min': reduce('min'),
    'wave.reduce.max': reduce('max'),
    'wave.reduce.umin': reduce('umin'),
    'wave.reduce.umax': reduce('umax'),
  },
);

/** The address spaces that Vulkan has beyond SPIR's: inputs, outputs, statics, and three kinds of buffer. */
const VULKAN_MEMORY: Readonly<Record<number, MemoryKind>> = {
  7: 'private',
  8: 'private',
  10: 'private',
  11: 'global',
  12: 'constant',
  13: 'constant',
};

export const clangHlslModel: WorkItemModel = {
  name: 'clang-hlsl',
  kernels: (module) => module.functions().filter((fn) => fn.attributes.fn.has('hlsl.shader')),
  groupSize: (kernel) => sizesIn(textOf(kernel, 'hlsl.numthreads')),
  call(call, { name }) {
    const prefix = /^llvm\.(dx|spv)\./.exec(name)?.[0];
    return prefix === undefined ? undefined : INTRINSICS.operationOf(name.slice(prefix.length), call);
  },
  memoryKind(addressSpace, { triple }) {
    if (triple.includes('vulkan')) return VULKAN_MEMORY[addressSpace];
    return triple.startsWith('dxil') && addressSpace === 0 ? 'private' : undefined;
  },
};
