/** How DXIL spells entry points, thread ids, barriers and wave operations. An operation that is not listed varies. */
import type { WorkItemModel, WorkItemOperation, WorkItemQuery } from '@gpuir/ir-analysis';
import type { CallSite, GlobalVariable } from '@gpuir/ir-core';
import { dxilOperationOf } from './operations/operations.js';
import { entryPointsOf } from './shader-metadata.js';

const PURE: WorkItemOperation = { kind: 'pure' };
const WAVE_WIDE: WorkItemOperation = { kind: 'collective', scope: 'subgroup' };
const STAGE_INPUT: WorkItemOperation = { kind: 'varying', reason: 'is a stage input' };

/** Device memory, constant buffers, `groupshared` and immediate constants. Address space 0 is each thread's own. */
const SHARED_ADDRESS_SPACES = [1, 2, 3, 4];

type Meaning = WorkItemOperation | ((call: CallSite) => WorkItemOperation);

const component =
  (query: WorkItemQuery): Meaning =>
  (call) => ({ kind: 'query', query, dimension: call.operand(1) });

/** Without bit 0 of its flags a barrier only orders memory. Flags that are not a constant may have it. */
const barrierByFlags =
  (index: number): Meaning =>
  (call) => {
    const flags = call.operand(index);
    return flags.kind === 'int' && (flags.unsigned & 1n) === 0n ? PURE : { kind: 'barrier', scope: 'workgroup' };
  };

/** Runs of opcodes, both ends included. */
const MEANINGS: readonly (readonly [first: number, last: number, meaning: Meaning])[] = [
  [4, 4, STAGE_INPUT], // LoadInput
  [6, 56, PURE], // FAbs to Dot4
  [57, 59, PURE], // CreateHandle and the constant buffer loads
  [62, 63, PURE], // SampleLevel, SampleGrad: sampling that takes no derivatives
  [65, 66, PURE], // SampleCmpLevelZero, TextureLoad
  [68, 68, PURE], // BufferLoad
  [71, 77, PURE], // CheckAccessFullyMapped, GetDimensions, gathers, sample positions
  [78, 79, { kind: 'varying', reason: 'is the result of an atomic operation' }],
  [80, 80, barrierByFlags(1)],
  [87, 92, STAGE_INPUT], // EvalSnapped to InnerCoverage
  [93, 93, component('global-id')],
  [94, 94, component('group-id')],
  [95, 95, component('local-id')],
  [96, 96, { kind: 'query', query: 'local-linear-id' }],
  [101, 102, PURE], // MakeDouble, SplitDouble
  [111, 111, { kind: 'query', query: 'subgroup-local-id' }],
  [112, 112, { kind: 'query', query: 'max-subgroup-size' }],
  [113, 116, WAVE_WIDE], // WaveAnyTrue to WaveActiveBallot
  [117, 117, { kind: 'collective', scope: 'subgroup', given: [2] }], // WaveReadLaneAt
  [118, 120, WAVE_WIDE], // WaveReadLaneFirst, WaveActiveOp, WaveActiveBit
  [124, 134, PURE], // Bit casts and legacy conversions
  [135, 135, WAVE_WIDE], // WaveAllBitCount
  [139, 139, PURE], // RawBufferLoad
  [146, 146, PURE], // DispatchRaysDimensions
  [160, 160, PURE], // CreateHandleForLib
  [162, 164, PURE], // Packed dot products
  [170, 170, PURE], // GetMeshPayload
  [216, 220, PURE], // Handles, Unpack4x8, Pack4x8
  [223, 224, PURE], // TextureGatherRaw, SampleCmpLevel
  [239, 239, PURE], // GetNodeRecordPtr
  [242, 242, PURE], // GetInputRecordCount
  [244, 246, barrierByFlags(2)],
  [247, 254, PURE], // Node handles, GetRemainingRecursionLevels, SampleCmpGrad
  [303, 303, PURE], // RawBufferVectorLoad
  [309, 311, PURE], // VectorReduceAnd, VectorReduceOr, FDot
];

/** In a library a resource is a variable in address space 0, from which a handle is loaded. */
function isResource(variable: GlobalVariable): boolean {
  const lists = variable.module.getNamedMetadata('dx.resources')[0]?.operands ?? [];
  const records = lists.flatMap((list) => (list?.kind === 'node' ? list.operands : []));
  return records.some((record) => {
    const symbol = record?.kind === 'node' ? record.getValue(1) : undefined;
    return (symbol?.kind === 'expression' ? symbol.operand(0) : symbol) === variable;
  });
}

/** DXIL's work-item model, for `pocl-vua` and the `divergent-barrier` rule. */
export const dxilWorkItemModel: WorkItemModel = {
  name: 'dxil',
  appliesTo: (module) => module.triple.startsWith('dxil') || module.getNamedMetadata('dx.entryPoints').length > 0,
  kernels: (module) => entryPointsOf(module).map(({ fn }) => fn),
  call(call) {
    const opcode = dxilOperationOf(call)?.opcode ?? -1;
    const meaning = MEANINGS.find(([first, last]) => opcode >= first && opcode <= last)?.[2];
    return typeof meaning === 'function' ? meaning(call) : meaning;
  },
  variable: (variable) => (isResource(variable) ? PURE : undefined),
  argument: () => STAGE_INPUT,
  isShared: (addressSpace) => SHARED_ADDRESS_SPACES.includes(addressSpace),
};
