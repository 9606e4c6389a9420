/** The DXIL plugin: DXC's passes, and what DXIL's operations and metadata mean. */
import { definePlugin } from '@gpuir/pass-registry';

export { type DxilOperation, dxilOperationOf, dxilOperations } from './operations/operations.js';
export { type EntryPoint, entryPointsOf, type ShaderModel, shaderModelOf } from './shader-metadata.js';

/** Everything that this package contributes to a registry. */
export default definePlugin({ name: '@gpuir/dxil-target' });
