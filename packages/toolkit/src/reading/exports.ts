export { readModule } from './read-module.js';
export type { ReadOptions } from './read-text.js';
export { inputFormatOf, type ModuleFormat } from './input-format.js';
export { writeModule, type WriteOptions } from '../writing/write-module.js';
