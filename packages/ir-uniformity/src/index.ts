/** Says which values and blocks of a GPU kernel are uniform: in a quad, a wave, a group, a cluster or the whole grid. */
export { Uniformity } from './uniformity.js';
export type { BarrierCall, LaunchShape, UniformityInfo } from './uniformity-info.js';
export type { UniformityOptions } from './linking/module-context.js';
export type { Cause } from './explaining/causes.js';
export type { CauseKind } from './graph/facts.js';
export { TraceWriter } from './explaining/trace-writer.js';
