/** Tells the folder, the interpreter and every pass what calls of DXIL operations do. */
import type { CallMeaning, CallModel } from '@gpuir/ir-analysis';
import { computationOf } from './computations.js';
import { type DxilOperation, dxilOperationOf } from './operations.js';

/** Besides the wave operations, these depend on other lanes: barriers, and whatever takes a derivative across a quad. */
const COOPERATIVE =
  /^(Barrier.*|Deriv.*|CalculateLOD|Sample(Cmp)?(Bias)?|WriteSamplerFeedback(Bias)?|IsHelperLane|MaybeReorderThread|SetMeshOutputCounts|DispatchMesh|AllocateNodeOutputRecords|IncrementOutputCount|OutputComplete|FinishedCrossGroupSharing)$/;

const meanings = new Map<DxilOperation, CallMeaning>();

function describe(operation: DxilOperation): CallMeaning {
  const { name, memory, isWave } = operation;
  const computation = computationOf(operation);
  return {
    memory: memory === 'argmem' ? 'operands' : memory,
    removable: memory === 'none' || memory === 'read',
    speculatable: computation !== undefined,
    convergent: isWave || COOPERATIVE.test(name),
    ...computation,
  };
}

/** The effects of each DXIL operation, and the results of those that are pure arithmetic. */
export const dxilCallModel: CallModel = {
  name: 'dxil',
  meaningOf(call) {
    const operation = dxilOperationOf(call);
    if (operation === undefined) return undefined;
    if (!meanings.has(operation)) meanings.set(operation, describe(operation));
    return meanings.get(operation);
  },
};
