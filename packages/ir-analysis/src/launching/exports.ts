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
} from './emitter.js';
export { answerQuery, type LaunchGeometry } from './geometry.js';
export type { ElementType, HostFunction, HostMemory, HostPointer, HostValue } from './host.js';
export {
  type BoundBuffer,
  type BuiltInCall,
  type LaunchBuiltIns,
  type LaunchContext,
  type LaunchTarget,
  type LaunchTargetLoader,
  launchTargets,
  type Sampler,
} from './launch-target.js';
export type { Scene, SceneGeometry, SceneInstance } from './scene.js';
export { RETURNED, runScheduledGroup, type ScheduledGroup } from './scheduler.js';
