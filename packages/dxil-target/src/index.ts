/** The DXIL plugin: DXC's passes, and what DXIL's operations and metadata mean. */
import { callModels, containerWriters, moduleDescribers, workItemModels } from '@gpuir/ir-analysis';
import { definePlugin } from '@gpuir/pass-registry';
import { dxilContainerWriter } from './container/container-writer.js';
import { dxilDescriber } from './info/describer.js';
import { launchExtensions } from './launch-extensions.js';
import { dxilCallModel } from './operations/call-model.js';
import { finalize } from './passes/finalize.js';
import { fixArrayInitializers } from './passes/fix-array-initializers.js';
import { hoistConstantArrays } from './passes/hoist-constant-arrays.js';
import { remapBinding } from './passes/remap-binding.js';
import { removeDeadBlocks } from './passes/remove-dead-blocks.js';
import { shaderRules } from './rules/rules.js';
import { valueCache } from './value-cache/value-cache.js';
import { dxilWorkItemModel } from './work-item-model.js';

export { dxilCallModel, dxilWorkItemModel, fixArrayInitializers, hoistConstantArrays, removeDeadBlocks, valueCache };
export { finalize, remapBinding };
export type { ValueCache } from './value-cache/value-cache.js';
export type { DxilOperands } from './operations/build-call.js';
export { dxilOperandOf, type DxilOperation, dxilOperationOf, dxilOperations } from './operations/operations.js';
export { type EntryPoint, entryPointsOf, type ShaderModel, shaderModelOf } from './shader-metadata.js';
export { type Shader, shaderOf } from './shader/shader.js';
export type { GeometryState, MeshState, ShaderEntry, TessellationState } from './shader/entry-points.js';
export type {
  ComponentType,
  Interpolation,
  ResourceClass,
  ResourceKind,
  Stage,
  SystemValue,
} from './shader/enumerations.js';
export type { ShaderFlag } from './shader/flags.js';
export type { BindingMove, HandleOptions } from './shader/handle-edits.js';
export type { HandleSource } from './shader/handles.js';
export type { BufferField } from './shader/layouts.js';
export type { NodeId, NodePort, NodeState } from './shader/nodes.js';
export type { NewResource } from './shader/resource-edits.js';
export type { Binding, Resource, ResourceProperties } from './shader/resources.js';
export type {
  DescriptorRange,
  RootParameter,
  RootSignature,
  StaticSampler,
  Visibility,
} from './shader/root-signature.js';
export type { SignatureElement } from './shader/signatures.js';
export type { Subobject } from './shader/subobjects.js';

/** Everything that this package contributes to a registry. */
export default definePlugin({
  name: '@gpuir/dxil-target',
  passes: [hoistConstantArrays, fixArrayInitializers, removeDeadBlocks, finalize, remapBinding],
  analyses: [valueCache],
  rules: shaderRules,
  extensions: [
    callModels.entry(dxilCallModel),
    workItemModels.entry(dxilWorkItemModel),
    containerWriters.entry(dxilContainerWriter),
    moduleDescribers.entry(dxilDescriber),
    ...launchExtensions,
  ],
});
