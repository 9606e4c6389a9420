/** The edits that LLVM IR passes share: cloning, the SSA updater, edges and blocks, dead code and signatures. */

// Copying.
export { Mapper } from './mapping/mapper.js';
export type { MapperHooks, NodeContents } from './mapping/mapper-hooks.js';
export type { BlockCopyOptions } from './mapping/block-copier.js';
export { propertiesOf } from './mapping/globals.js';
export { fieldsOf } from './mapping/metadata-mapper.js';
export { cloneModule, copyModule } from './cloning/clone-module.js';
export { cloneFunction, type CloneFunctionOptions, subprogramOf } from './cloning/clone-function.js';
export { cloneRegion, type CloneRegionOptions, mergeCopies } from './cloning/clone-region.js';

// SSA form.
export { SsaUpdater } from './ssa/ssa-updater.js';
export { eraseTrivialPhis } from './ssa/trivial-phis.js';

// Edges and blocks.
export {
  canRedirect,
  foldTerminator,
  jumpTargetOf,
  redirectEdge,
  removePredecessor,
  removeStaleEntries,
  replaceWithJump,
  splitEdge,
  splitPredecessors,
} from './control-flow/edges.js';
export {
  changeToUnreachable,
  eraseUnreachableBlocks,
  type InsertedIf,
  insertIf,
  mergeIntoPredecessor,
} from './control-flow/blocks.js';

// Dead code.
export { DeadCode } from './dead-code.js';

// Stack slots.
export { promoteSlots, type SlotOptions } from './promotion/promote-slots.js';
export { splitSlots } from './splitting/split-slots.js';

// Inlining.
export { inlineCall } from './inlining/inline-call.js';
export { obstacleToInlining } from './inlining/obstacles.js';

// Functions and other globals.
export { addParameter, changeParameters, dropParameter, type NewParameter } from './globals/parameters.js';
export { eraseGlobals } from './globals/erase-globals.js';
export { replaceGlobal } from './globals/replace-global.js';

// Debug info.
export { DebugUsers } from './debug-info/debug-users.js';
export { type DebugStatement, debugStatementsOf } from './debug-info/statements.js';
export {
  bitSizeOf,
  debugExpression,
  type DebugOperation,
  type Fragment,
  fragmentOf,
  operationsOf,
} from './debug-info/expressions.js';
export { stripDebugInfo } from './debug-info/strip.js';
