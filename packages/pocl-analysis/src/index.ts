/** Plugin: the `pocl-vua` uniformity analysis, the `divergent-barrier` rule, and the work-item models of OpenCL targets. */
import { workItemModels } from '@gpuir/ir-analysis';
import { definePlugin, type Plugin } from '@gpuir/pass-registry';
import { launchExtensions } from './launch-extensions.js';
import { divergentBarrier, divergentSubgroupBarrier } from './lint/barrier-rules.js';
import { models } from './models/models.js';
import { variableUniformity } from './variable-uniformity.js';

export { divergentBarrier, variableUniformity };
export type { KernelUniformity } from './variable-uniformity.js';

/** Everything in this package, for a `Registry`. */
const plugin: Plugin = definePlugin({
  name: '@gpuir/pocl-analysis',
  analyses: [variableUniformity],
  rules: [divergentBarrier, divergentSubgroupBarrier],
  extensions: [...models.map((model) => workItemModels.entry(model)), ...launchExtensions],
});

export default plugin;
