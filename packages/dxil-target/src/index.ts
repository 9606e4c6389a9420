/** The DXIL plugin: DXC's passes, and what DXIL's operations and metadata mean. */
import { callModels, workItemModels } from '@gpuir/ir-analysis';
import { definePlugin } from '@gpuir/pass-registry';
import { launchExtensions } from './launch-extensions.js';
import { dxilCallModel } from './operations/call-model.js';
import { fixArrayInitializers } from './passes/fix-array-initializers.js';
import { hoistConstantArrays } from './passes/hoist-constant-arrays.js';
import { removeDeadBlocks } from './passes/remove-dead-blocks.js';
import { shaderRules } from './rules/rules.js';
import { valueCache } from './value-cache/value-cache.js';
import { dxilWorkItemModel } from './work-item-model.js';

export { dxilCallModel, dxilWorkItemModel, fixArrayInitializers, hoistConstantArrays, removeDeadBlocks, valueCache };
export type { ValueCache } from './value-cache/value-cache.js';
export { type DxilOperation, dxilOperationOf, dxilOperations } from './operations/operations.js';
export { type EntryPoint, entryPointsOf, type ShaderModel, shaderModelOf } from './shader-metadata.js';

/** Everything that this package contributes to a registry. */
export default definePlugin({
  name: '@gpuir/dxil-target',
  passes: [hoistConstantArrays, fixArrayInitializers, removeDeadBlocks],
  analyses: [valueCache],
  rules: shaderRules,
  extensions: [callModels.entry(dxilCallModel), workItemModels.entry(dxilWorkItemModel), ...launchExtensions],
});
