export { readModule } from './read-module.js';
export type { ReadOptions } from './read-text.js';
