/** This target's built-ins for a launch. An entry point of its own, so that no other command loads them. */
import type { LaunchContext, LaunchTarget } from '@gpuir/ir-analysis';
import { fromByteString, type IrFunction } from '@gpuir/ir-core';
import { LaunchError } from '@gpuir/ir-launch';
import { ARITHMETIC, flushesSubnormals } from './launch/arithmetic.js';
import { BARRIER_OPERATIONS } from './launch/barriers.js';
import { Bindings, HANDLE_OPERATIONS } from './launch/bindings.js';
import { type Implementations, OperationCall } from './launch/operation-call.js';
import { QUAD_OPERATIONS } from './launch/quads.js';
import { rayQueryOperations } from './launch/ray-queries.js';
import { RESOURCE_OPERATIONS } from './launch/resource-operations.js';
import { SAMPLE_OPERATIONS } from './launch/sample-operations.js';
import { WAVE_OPERATIONS } from './launch/waves.js';
import { dxilOperationOf } from './operations/operations.js';
import { readEntryPoints, type ShaderEntry } from './shader/entry-points.js';

/** Ids, waits at barriers and most wave operations are not here: they run from the work-item model. */
const IMPLEMENTATIONS: Implementations = {
  ...ARITHMETIC,
  ...BARRIER_OPERATIONS,
  ...HANDLE_OPERATIONS,
  ...RESOURCE_OPERATIONS,
  ...SAMPLE_OPERATIONS,
  ...WAVE_OPERATIONS,
  ...QUAD_OPERATIONS,
};

const USUAL_WAVE_SIZE = 32;

function computeEntryOf(kernel: IrFunction): ShaderEntry | undefined {
  const entry = readEntryPoints(kernel.module).find(({ fn }) => fn === kernel);
  if (entry === undefined || entry.stage === 'compute') return entry;
  throw new LaunchError(`'${fromByteString(kernel.name)}' is not a compute shader: its stage is ${entry.stage}`);
}

function checkWaveSize({ kernel, waveSize }: LaunchContext): void {
  const { minimum, maximum } = computeEntryOf(kernel)?.waveSize ?? { minimum: 1, maximum: Infinity };
  if (waveSize >= minimum && waveSize <= maximum) return;
  const sizes = minimum === maximum ? `${minimum}` : `${minimum} to ${maximum}`;
  throw new LaunchError(`the shader requires waves of ${sizes} lanes, not ${waveSize}`);
}

/** The operations of DXIL's compute shaders. */
export const launchTarget: LaunchTarget = {
  name: 'dxil',
  waveSize(kernel) {
    const sizes = computeEntryOf(kernel)?.waveSize;
    return sizes && (sizes.preferred ?? Math.max(sizes.minimum, Math.min(USUAL_WAVE_SIZE, sizes.maximum)));
  },
  start(context) {
    checkWaveSize(context);
    const implementations: Implementations = { ...IMPLEMENTATIONS, ...rayQueryOperations() };
    const bindings = new Bindings(context);
    return {
      definesOverflow: true,
      definesDivisionByZero: true,
      flushesSubnormals: flushesSubnormals(context.kernel),
      call(call, emit) {
        const operation = dxilOperationOf(call.site);
        if (operation === undefined || call.operands.length !== operation.operands.length + 1) return undefined;
        return implementations[operation.name]?.(new OperationCall(call, operation, emit), bindings);
      },
    };
  },
};
