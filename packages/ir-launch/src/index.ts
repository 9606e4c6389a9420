/** Runs GPU kernels and compute shaders on the CPU, and finds their races. */

// Launching.
export { launchKernel, loadLaunchTargets } from './launching/launch-kernel.js';
export type {
  LaunchArgument,
  LaunchBuffer,
  LaunchDescription,
  LaunchFinding,
  LaunchOptions,
  LaunchResult,
} from './launching/description.js';
export { LaunchError } from './launch-error.js';
export { type LaunchRule, launchRules } from './checks/finding-log.js';
export type { TypedArray } from './numbers/element-types.js';

// Launching on several threads.
export { type LaunchShare, PreparedLaunch } from './launching/prepared-launch.js';
export type { ThreadReport } from './launching/findings.js';

// Launch files.
export { type LaunchFile, type LaunchFileOptions, readLaunchFile } from './launch-file/read-launch-file.js';
export { launchFileSchema } from './launch-file/schema.js';

// For a target's built-ins.
export { sizeOfElement } from './numbers/element-types.js';
export { flushFloat, halfFromBits, halfToBits, roundToHalf } from './numbers/small-floats.js';
