/** Generated inputs, kept under `.cache` and named for what they were made from, so a stale one is never used. */
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join, parse } from 'node:path';
import { root } from './workspace.mjs';

export const cacheDirectory = join(root, '.cache');

const underWay = new Map();

/**
 * The path of the file or folder that `make(path)` writes. It is made only when the cache has none for this `name`
 * and `recipe`, which is any JSON value that determines the result. An interrupted `make` leaves no entry.
 */
export function cached(name, recipe, make) {
  const { dir, name: stem, ext } = parse(name);
  const digest = createHash('sha256').update(JSON.stringify(recipe)).digest('hex').slice(0, 10);
  const path = join(cacheDirectory, dir, `${stem}-${digest}${ext}`);
  if (!underWay.has(path)) underWay.set(path, makeUnlessPresent(path, make));
  return underWay.get(path);
}

async function makeUnlessPresent(path, make) {
  if (existsSync(path)) return path;
  mkdirSync(dirname(path), { recursive: true });
  const partial = `${path}.${process.pid}.partial`;
  try {
    await make(partial);
    if (!existsSync(path)) renameSync(partial, path);
  } finally {
    rmSync(partial, { recursive: true, force: true });
  }
  return path;
}
