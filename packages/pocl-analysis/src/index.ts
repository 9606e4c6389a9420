/** Plugin: the `pocl-vua` uniformity analysis, the `divergent-barrier` rule, and the work-item models of OpenCL targets. */
import { workItemModels } from '@gpuir/ir-analysis';
import { definePlugin, type Plugin } from '@gpuir/pass-registry';
import { launchExtensions } from './launch-extensions.js';
import { divergentBarrier } from './lint/divergent-barrier.js';
import { amdgpuModel } from './models/amdgpu.js';
import { nvptxModel } from './models/nvptx.js';
import { openclModel } from './models/opencl.js';
import { poclModel } from './models/pocl.js';
import { spirvModel } from './models/spirv.js';
import { variableUniformity } from './variable-uniformity.js';

export { divergentBarrier, variableUniformity };
export type { CauseKind } from './uniformity/facts.js';
export type { Cause, KernelUniformity } from './uniformity/kernel-uniformity.js';

/** Everything in this package, for a `Registry`. */
const plugin: Plugin = definePlugin({
  name: '@gpuir/pocl-analysis',
  analyses: [variableUniformity],
  rules: [divergentBarrier],
  extensions: [
    ...[poclModel, spirvModel, amdgpuModel, nvptxModel, openclModel].map((model) => workItemModels.entry(model)),
    ...launchExtensions,
  ],
});

export default plugin;
