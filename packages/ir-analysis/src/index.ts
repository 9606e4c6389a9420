/** Analyses that passes share: control flow, pointer offsets, effects, constant folding and simplification. */

// Pointer offsets and the layout of constants.
export {
  type BaseAndOffset,
  baseAndOffsetOf,
  constantOffsetOf,
  elementOffsetOf,
  type ElementPointer,
  isElementPointer,
  PointerOrigins,
  pointerSourceOf,
  underlyingObjectOf,
} from './offsets/pointer-offsets.js';
export { leafCountOf, leavesOf, type Member, memberAt, memberIndexAt, memberOffsetOf } from './offsets/members.js';
export { isFoldable, readConstant } from './offsets/constant-bytes.js';
export { isLinkTimeConstant, nullAddressOf } from './offsets/link-time-constants.js';

// What calls mean, and what a pass may do with an instruction.
export { type CallMeaning, type CallModel, callModels, type LaneGather, type LaneSource } from './calls/call-model.js';
export { isGuard, meaningOf } from './calls/call-meanings.js';
export { computeCall } from './calls/compute-call.js';
export { baseNameOf, intrinsicNameOf, isLifetimeMarker } from './calls/intrinsic-names.js';
export { effectsOf, isConvergent, isRemovable, isSpeculatable, isTriviallyDead } from './calls/effects.js';

// Exact arithmetic on the bits of numbers.
export type { Flagged, NumberType, Scalar } from './arithmetic/scalar.js';
export { computeBinary, computeCast, computeComparison, computeNegation } from './arithmetic/operations.js';
export { computeIntrinsic } from './arithmetic/intrinsics.js';
export { isSubnormal } from './arithmetic/float-encoding.js';

// Folding and simplification.
export { foldConstant, foldInstruction, type FoldOptions } from './folding/folder.js';
export { type DenormalHandling, type DenormalMode, denormalModeOf } from './folding/denormal-modes.js';
export { isAllowedAt } from './folding/allowed-operands.js';
export { Simplifier, type SimplifyOptions } from './simplification/simplifier.js';

// Control flow.
export {
  analysisPlugin,
  controlDependence,
  cycleForest,
  dominatorTree,
  loopForest,
  postDominatorTree,
} from './control-flow/analyses.js';
export { ControlDependence } from './control-flow/control-dependence.js';
export { ConvergentCycles } from './control-flow/convergent-cycles.js';
export { type Cycle, CycleForest } from './control-flow/cycle-forest.js';
export { PostDominatorTree } from './control-flow/post-dominator-tree.js';

// Work-items.
export { type BuiltInRow, BuiltInTable } from './work-items/built-in-table.js';
export { type GroupSize, type WorkItemModel, workItemModels } from './work-items/work-item-model.js';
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
} from './work-items/work-item-operation.js';
export { WorkItems } from './work-items/work-items.js';
export { perModule } from './work-items/per-module.js';
export { sourceNameOf } from './work-items/source-names.js';

// What else a target can contribute.
export {
  attachContainer,
  type Container,
  containerOf,
  type ContainerPart,
  type ContainerTools,
  type ContainerWriter,
  containerWriters,
} from './targets/containers.js';
export { type InfoSection, type ModuleDescriber, moduleDescribers, type TargetInfo } from './targets/describers.js';
export { GlobalReach } from './targets/global-reach.js';

// What a target gives a launch.
export type {
  AsynchronousCopy,
  AtomicOperation,
  Emitter,
  HostOptions,
  Meeting,
  MemoryOptions,
  Participant,
  PerformOptions,
  Register,
} from './launching/emitter.js';
export { answerQuery, type LaunchGeometry } from './launching/geometry.js';
export type { ElementType, HostFunction, HostMemory, HostPointer, HostValue } from './launching/host.js';
export {
  type BoundBuffer,
  type BuiltInCall,
  type LaunchBuiltIns,
  type LaunchContext,
  type LaunchTarget,
  type LaunchTargetLoader,
  launchTargets,
  type Sampler,
} from './launching/launch-target.js';
export type { Scene, SceneGeometry, SceneInstance } from './launching/scene.js';
export { RETURNED, runScheduledGroup, type ScheduledGroup } from './launching/scheduler.js';
