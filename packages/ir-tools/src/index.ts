/** Link, diff and reduce LLVM IR modules of any release. */

// Comparing.
export { diffModules, type DiffOptions, diffPrinted } from './diff/diff-modules.js';
export { type DiffLine, formatDiff, type Hunk } from './diff/hunks.js';

// Linking.
export { linkModules, type LinkOptions, needsConversion } from './link/link-modules.js';

// Reducing.
export { type Candidate, reduceModule, type ReduceOptions, Reducer } from './reduce/reducer.js';
export { defineReduction, type Reduction, reductions } from './reduce/reduction.js';
