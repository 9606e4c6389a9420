export { describeModule, infoToJson, type ModuleInfo } from './describe-module.js';
export { infoToText } from './info-text.js';
export type { ArgumentInfo, KernelInfo } from './kernels.js';
