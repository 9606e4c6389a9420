/** A barrier that fences memory for the whole device is also a release. Its wait runs from the work-item model. */
import type { Implementation, Implementations } from './operation-call.js';

/** The flag in `Barrier`'s mode, and the one in the semantics of the barriers of model 6.8. */
const DEVICE_UAV_FENCE = 2;
const DEVICE_SCOPE = 4;

const releasingIf =
  (flag: number): Implementation =>
  ({ emit, operands }) => {
    if ((emit.constantOf(operands.at(-1)![0]) ?? flag) & flag) emit.fence();
    return undefined;
  };

export const BARRIER_OPERATIONS: Implementations = {
  Barrier: releasingIf(DEVICE_UAV_FENCE),
  BarrierByMemoryType: releasingIf(DEVICE_SCOPE),
  BarrierByMemoryHandle: releasingIf(DEVICE_SCOPE),
};
