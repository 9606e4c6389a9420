/** This target's built-ins for a launch. An entry point of its own, so that no other command loads them. */
import type { LaunchContext, LaunchTarget } from '@gpuir/ir-analysis';
import { LaunchError } from '@gpuir/ir-launch';
import { ARITHMETIC } from './launch/arithmetic.js';
import { Bindings, HANDLE_OPERATIONS } from './launch/bindings.js';
import { type Implementations, OperationCall } from './launch/operation-call.js';
import { QUAD_OPERATIONS } from './launch/quads.js';
import { RESOURCE_OPERATIONS } from './launch/resource-operations.js';
import { SAMPLE_OPERATIONS } from './launch/sample-operations.js';
import { WAVE_OPERATIONS } from './launch/waves.js';
import { dxilOperationOf } from './operations/operations.js';
import { readEntryPoints } from './shader/entry-points.js';

/** Ids, barriers and most wave operations are not here: they run from the work-item model. */
const IMPLEMENTATIONS: Implementations = {
  ...ARITHMETIC,
  ...HANDLE_OPERATIONS,
  ...RESOURCE_OPERATIONS,
  ...SAMPLE_OPERATIONS,
  ...WAVE_OPERATIONS,
  ...QUAD_OPERATIONS,
};

function checkEntryPoint({ module, kernel, waveSize }: LaunchContext): void {
  const entry = readEntryPoints(module).find(({ fn }) => fn === kernel);
  const { minimum, maximum } = entry?.waveSize ?? { minimum: 1, maximum: Infinity };
  if (waveSize >= minimum && waveSize <= maximum) return;
  const sizes = minimum === maximum ? `${minimum}` : `${minimum} to ${maximum}`;
  throw new LaunchError(`the shader requires waves of ${sizes} lanes, not ${waveSize}`);
}

/** The operations of DXIL's compute shaders. */
export const launchTarget: LaunchTarget = {
  name: 'dxil',
  start(context) {
    checkEntryPoint(context);
    const bindings = new Bindings(context);
    return {
      definesOverflow: true,
      definesDivisionByZero: true,
      call(call, emit) {
        const operation = dxilOperationOf(call.site);
        if (operation === undefined || call.operands.length !== operation.operands.length + 1) return undefined;
        return IMPLEMENTATIONS[operation.name]?.(new OperationCall(call, operation, emit), bindings);
      },
    };
  },
};
