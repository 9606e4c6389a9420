/** What DXIL's operations mean to the threads of a group, by their names. The first argument of each is its opcode. */
import {
  type BuiltInRow,
  BuiltInTable,
  type Collective,
  type CollectiveOperator,
  type FencedMemory,
  type WorkItemOperation,
  type WorkItemQuery,
  type WorkItemScope,
} from '@gpuir/ir-analysis';
import type { Value } from '@gpuir/ir-core';

export const PURE: WorkItemOperation = { kind: 'pure' };
export const STAGE_INPUT: WorkItemOperation = { kind: 'varying', reason: 'is a stage input' };
export const PER_PRIMITIVE: WorkItemOperation = { ...STAGE_INPUT, uniformIn: 'quad' };
export const PER_THREAD: WorkItemOperation = {
  kind: 'varying',
  reason: 'is an operation that gives each thread its own result',
};
const ATOMIC: WorkItemOperation = { kind: 'varying', reason: 'is the result of an atomic operation' };
/** The whole group must come to it, but it orders no memory. */
const GROUP_CALL = { kind: 'barrier', scope: 'workgroup', fences: [] } as const;

const BarrierMode = { Sync: 1, DeviceUav: 2, GroupUav: 4, GroupShared: 8 } as const;
const MemoryType = { Uav: 1, GroupShared: 2 } as const;
const Semantic = { Sync: 1, Device: 4 } as const;

/** What is not a constant may have every flag. */
const flagsOf = (value: Value): number => (value.kind === 'int' ? Number(value.unsigned) : -1);

/** Without its flag to sync the group, a barrier only orders memory. */
function barrier(syncs: number, isDeviceWide: number, global: number, group: number): WorkItemOperation {
  const fences: FencedMemory[] = [...(group ? ['group' as const] : []), ...(global ? ['global' as const] : [])];
  return syncs
    ? { kind: 'barrier', scope: 'workgroup', fences }
    : { kind: 'fence', scope: isDeviceWide ? 'grid' : 'workgroup', fences };
}

const component =
  (query: WorkItemQuery): BuiltInRow =>
  (_, __, dimension) => ({ kind: 'query', query, dimension });

const across = (computes: Collective, scope: WorkItemScope = 'subgroup'): WorkItemOperation => ({
  kind: 'collective',
  scope,
  computes,
});

const vote =
  (
    name: 'any' | 'all' | 'all-equal' | 'ballot' | 'count' | 'exclusive-count' | 'broadcast-first' | 'match',
  ): BuiltInRow =>
  (_, __, value) =>
    across({ name, value });

const arithmetic =
  (name: 'reduce' | 'exclusive-scan'): BuiltInRow =>
  (_, __, value, kind, isUnsigned) => {
    const operators: readonly CollectiveOperator[] =
      flagsOf(isUnsigned) === 1 ? ['add', 'mul', 'umin', 'umax'] : ['add', 'mul', 'min', 'max'];
    const operator = operators[flagsOf(kind)] as CollectiveOperator | undefined;
    return across(operator ? { name, operator, value } : { name: 'other' });
  };

/** All threads ask for a group's records with the same count, and get the same handle. */
const nodeOutput: BuiltInRow = (_, __, ___, ____, perThread) =>
  flagsOf(perThread) === 0
    ? { ...GROUP_CALL, uniformResult: true, uniformArguments: [1, 2] }
    : { ...GROUP_CALL, uniformArguments: [1] };

// prettier-ignore
const COMPUTATIONS = [
  'FAbs', 'Saturate', 'IsNaN', 'IsInf', 'IsFinite', 'IsNormal', 'Cos', 'Sin', 'Tan', 'Acos', 'Asin', 'Atan', 'Hcos', 'Hsin',
  'Htan', 'Exp', 'Frc', 'Log', 'Sqrt', 'Rsqrt', 'Round_ne', 'Round_ni', 'Round_pi', 'Round_z', 'Bfrev', 'Countbits',
  'FirstbitLo', 'FirstbitHi', 'FirstbitSHi', 'FMax', 'FMin', 'IMax', 'IMin', 'UMax', 'UMin', 'IMul', 'UMul', 'UDiv', 'UAddc',
  'USubb', 'FMad', 'Fma', 'IMad', 'UMad', 'Msad', 'Ibfe', 'Ubfe', 'Bfi', 'Dot2', 'Dot3', 'Dot4', 'MakeDouble', 'SplitDouble',
  'BitcastI16toF16', 'BitcastF16toI16', 'BitcastI32toF32', 'BitcastF32toI32', 'BitcastI64toF64', 'BitcastF64toI64',
  'LegacyF32ToF16', 'LegacyF16ToF32', 'LegacyDoubleToFloat', 'LegacyDoubleToSInt32', 'LegacyDoubleToUInt32', 'Dot2AddHalf',
  'Dot4AddI8Packed', 'Dot4AddU8Packed', 'Unpack4x8', 'Pack4x8', 'VectorReduceAnd', 'VectorReduceOr', 'FDot',
];

/** Handles, and what is read through them. Where all lanes sample at one place, the derivatives are zero for all. */
// prettier-ignore
const RESOURCE_ACCESSES = [
  'CreateHandle', 'CreateHandleForLib', 'CreateHandleFromBinding', 'CreateHandleFromHeap', 'AnnotateHandle', 'CBufferLoad',
  'CBufferLoadLegacy', 'BufferLoad', 'RawBufferLoad', 'RawBufferVectorLoad', 'TextureLoad', 'Sample', 'SampleBias', 'SampleCmp', 'SampleCmpBias', 'SampleLevel', 'SampleGrad',
  'SampleCmpLevelZero', 'SampleCmpLevel', 'SampleCmpGrad', 'TextureGather', 'TextureGatherCmp', 'TextureGatherRaw',
  'CheckAccessFullyMapped', 'GetDimensions', 'Texture2DMSGetSamplePosition', 'RenderTargetGetSamplePosition',
  'RenderTargetGetSampleCount', 'DispatchRaysDimensions', 'GetMeshPayload', 'GetNodeRecordPtr', 'GetInputRecordCount',
  'CreateNodeOutputHandle', 'IndexNodeHandle', 'AnnotateNodeHandle', 'AnnotateNodeRecordHandle', 'NodeOutputIsValid',
  'GetRemainingRecursionLevels', 'StartVertexLocation', 'StartInstanceLocation',
];

export const OPERATIONS = new BuiltInTable(
  [PURE, COMPUTATIONS],
  [PURE, RESOURCE_ACCESSES],
  [ATOMIC, ['AtomicBinOp', 'AtomicCompareExchange', 'BufferUpdateCounter']],
  [STAGE_INPUT, ['EvalSnapped', 'EvalSampleIndex', 'EvalCentroid', 'SampleIndex', 'Coverage', 'InnerCoverage']],
  [STAGE_INPUT, ['DispatchRaysIndex', 'InstanceID', 'InstanceIndex', 'PrimitiveIndex', 'GeometryIndex']],
  [PER_PRIMITIVE, ['ViewID', 'PrimitiveID', 'AttributeAtVertex']],
  [across({ name: 'other' }), ['WaveMultiPrefixOp', 'WaveMultiPrefixBitCount']],
  [nodeOutput, ['AllocateNodeOutputRecords', 'IncrementOutputCount']],
  [
    (_, __, ___, semantics): WorkItemOperation =>
      barrier(flagsOf(semantics) & Semantic.Sync, flagsOf(semantics) & Semantic.Device, 1, 0),
    ['BarrierByMemoryHandle', 'BarrierByNodeRecordHandle'],
  ],
  {
    ThreadId: component('global-id'),
    GroupId: component('group-id'),
    ThreadIdInGroup: component('local-id'),
    FlattenedThreadIdInGroup: { kind: 'query', query: 'local-linear-id' },
    WaveGetLaneIndex: { kind: 'query', query: 'subgroup-local-id' },
    WaveGetLaneCount: { kind: 'query', query: 'max-subgroup-size' },
    GetGroupWaveIndex: { kind: 'query', query: 'subgroup-id' },
    GetGroupWaveCount: { kind: 'query', query: 'subgroup-count' },

    Barrier(_, __, given) {
      const mode = flagsOf(given);
      const uav = mode & (BarrierMode.DeviceUav | BarrierMode.GroupUav);
      return barrier(mode & BarrierMode.Sync, mode & BarrierMode.DeviceUav, uav, mode & BarrierMode.GroupShared);
    },
    BarrierByMemoryType(_, __, given, semantics) {
      const [types, flags] = [flagsOf(given), flagsOf(semantics)];
      return barrier(
        flags & Semantic.Sync,
        flags & Semantic.Device,
        types & MemoryType.Uav,
        types & MemoryType.GroupShared,
      );
    },
    DispatchMesh: { kind: 'barrier', scope: 'workgroup', fences: ['group'] },
    OutputComplete: GROUP_CALL,
    FinishedCrossGroupSharing: { ...GROUP_CALL, uniformResult: true },

    WaveIsFirstLane: across({ name: 'elect' }),
    WaveAnyTrue: vote('any'),
    WaveAllTrue: vote('all'),
    WaveActiveAllEqual: vote('all-equal'),
    WaveActiveBallot: vote('ballot'),
    WaveAllBitCount: vote('count'),
    WavePrefixBitCount: vote('exclusive-count'),
    WaveReadLaneFirst: vote('broadcast-first'),
    WaveMatch: vote('match'),
    WaveReadLaneAt: (_, __, value, lane) => across({ name: 'shuffle', mode: 'index', value, lane }),
    WaveActiveOp: arithmetic('reduce'),
    WavePrefixOp: arithmetic('exclusive-scan'),
    WaveActiveBit: (_, __, value, kind) =>
      across({ name: 'reduce', operator: (['and', 'or', 'xor'] as const)[flagsOf(kind)] ?? 'xor', value }),
    QuadReadLaneAt: (_, __, value, lane) => across({ name: 'shuffle', mode: 'index', value, lane }, 'quad'),
    // Across x, across y, and across the diagonal.
    QuadOp: (_, __, value, kind) => across({ name: 'shuffle', mode: 'xor', value, lane: flagsOf(kind) + 1 }, 'quad'),
    QuadVote: (_, __, value, kind) => across({ name: flagsOf(kind) === 0 ? 'any' : 'all', value }, 'quad'),
  },
);
