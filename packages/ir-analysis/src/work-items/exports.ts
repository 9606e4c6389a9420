export { type BuiltInRow, BuiltInTable } from './built-in-table.js';
export { type GroupSize, type WorkItemModel, workItemModels } from './work-item-model.js';
export {
  type BarrierOperation,
  type Collective,
  type CollectiveOperation,
  type CollectiveOperator,
  type FencedMemory,
  type MemoryKind,
  type QueryOperation,
  scopeContains,
  type WorkItemOperand,
  type WorkItemOperation,
  type WorkItemQuery,
  type WorkItemScope,
} from './work-item-operation.js';
export { WorkItems } from './work-items.js';
export { perModule } from './per-module.js';
export { sourceNameOf } from './source-names.js';
