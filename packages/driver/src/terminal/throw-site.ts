/** Finds the line of a plugin's own source that led to an exception. */
import { path } from '../node-modules.js';

const FRAME = /^\s+at (?:async )?(?:.*? \()?(.+?):(\d+):\d+\)?$/gm;

/** Installed or built code, ours included, is not what its user is editing. */
const NOT_SOURCE = /[\\/](?:node_modules|dist)[\\/]/;

/** `file:line` of the innermost frame in source code. There is no column: stripping types keeps only the lines. */
export function throwSiteOf(error: Error): string | undefined {
  // Every run loads this file, and few need this module.
  const { fileURLToPath } = process.getBuiltinModule('node:url');
  for (const [, place, line] of String(error.stack).matchAll(FRAME)) {
    const file = place.startsWith('file:///') ? fileURLToPath(place) : place;
    if (!path.isAbsolute(file) || NOT_SOURCE.test(file)) continue;
    const relative = path.relative('.', file);
    return `${relative.startsWith('..') ? file : relative}:${line}`;
  }
  return undefined;
}
