/** The GenX plugin: a pass of IGC's vector compiler, what its regions mean, and its work-item model. */
import { callModels, workItemModels } from '@gpuir/ir-analysis';
import { definePlugin } from '@gpuir/pass-registry';
import { aggregatePseudoLowering } from './aggregate-lowering.js';
import { genxCallModel } from './regions.js';
import { genxWorkItemModel } from './work-item-model.js';

export { aggregatePseudoLowering, genxWorkItemModel };

/** Everything that this package contributes to a registry. */
export default definePlugin({
  name: '@gpuir/genx-target',
  passes: [aggregatePseudoLowering],
  extensions: [callModels.entry(genxCallModel), workItemModels.entry(genxWorkItemModel)],
});
