export {
  type WorkItemModel,
  workItemModels,
  type WorkItemOperation,
  type WorkItemQuery,
  type WorkItemScope,
} from './work-item-model.js';
export { WorkItems } from './work-items.js';
