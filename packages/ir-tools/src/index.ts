/** Link, diff and reduce LLVM IR modules of any release. */

// Comparing.
export { diffModules, type DiffOptions, diffPrinted } from './diff/diff-modules.js';
export { type DiffLine, formatDiff, type Hunk } from './diff/hunks.js';
