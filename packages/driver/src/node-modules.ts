/**
 * Node's own modules, for the code that every run loads. An `import` of one evaluates all its lazy exports, streams
 * and promises included, which costs 6 ms for `node:fs` alone.
 */
export const fs = process.getBuiltinModule('node:fs');
export const path = process.getBuiltinModule('node:path');
