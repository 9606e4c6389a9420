/** What a barrier's flags demand of the stage and the shader model. */
import type { Value } from '@gpuir/ir-core';
import { dxilOperandOf, dxilOperationOf } from '../operations/operations.js';
import { numberOf } from '../shader/handles.js';

const Memory = { Uav: 1, GroupShared: 2, Node: 4 | 8, All: 15 } as const;
const Semantic = { GroupSync: 1, GroupScope: 2, DeviceScope: 4, Reorder: 8 } as const;
/** The one mode of the older `Barrier` that involves no group. */
const DEVICE_FENCE = 2;

/** "All memory" means whatever the stage has, and so demands nothing. */
function flagsOf(call: Value): { memory: number; isAll: boolean; semantics: number } {
  const memory = numberOf(dxilOperandOf(call, 'MemoryTypeFlags')) ?? 0;
  const isAll = memory === Memory.All;
  return { memory: isAll ? 0 : memory, isAll, semantics: numberOf(dxilOperandOf(call, 'SemanticFlags')) ?? 0 };
}

function isBarrier(call: Value): boolean {
  return dxilOperationOf(call)?.name.startsWith('Barrier') ?? false;
}

export function barrierNeedsGroup(call: Value): boolean {
  if (!isBarrier(call)) return false;
  const mode = numberOf(dxilOperandOf(call, 'barrierMode'));
  if (mode !== undefined) return mode !== DEVICE_FENCE;
  const { memory, semantics } = flagsOf(call);
  return Boolean(memory & Memory.GroupShared || semantics & (Semantic.GroupSync | Semantic.GroupScope));
}

/** The narrowest place that the barrier can stand in. Undefined for any other call. */
export function barrierPlace(call: Value): 'raygeneration' | 'node' | 'group' | undefined {
  if (!isBarrier(call)) return undefined;
  const { memory, semantics } = flagsOf(call);
  if (dxilOperationOf(call)?.name === 'BarrierByNodeRecordHandle') return 'node';
  if (semantics & Semantic.Reorder) return 'raygeneration';
  if (memory & Memory.Node) return 'node';
  return barrierNeedsGroup(call) ? 'group' : undefined;
}

/** Whether the older `Barrier` can say what this `BarrierByMemoryType` says. */
export function hasOlderForm(call: Value): boolean {
  const { memory, isAll, semantics } = flagsOf(call);
  if (semantics >= Semantic.Reorder || memory > (Memory.Uav | Memory.GroupShared)) return false;
  const fencesUavs = memory & Memory.Uav && semantics & (Semantic.GroupScope | Semantic.DeviceScope);
  return Boolean(isAll || fencesUavs || memory & Memory.GroupShared || semantics & Semantic.GroupSync);
}
