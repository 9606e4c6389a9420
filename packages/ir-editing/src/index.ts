/** The edits that LLVM IR passes share: cloning, the SSA updater, edges and blocks, dead code and signatures. */

// Copying.
export { Mapper } from './mapping/mapper.js';
export type { MapperHooks, NodeContents } from './mapping/mapper-hooks.js';
export type { BlockCopyOptions } from './mapping/block-copier.js';
export { propertiesOf } from './mapping/globals.js';
export { fieldsOf } from './mapping/metadata-mapper.js';
export { cloneModule, copyModule } from './cloning/clone-module.js';
export { cloneFunction, type CloneFunctionOptions, subprogramOf } from './cloning/clone-function.js';

// Debug info.
export { stripDebugInfo } from './debug-info/strip.js';
