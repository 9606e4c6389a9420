/** Random C programs that print a checksum of their state. A few in a hundred never end. */
import { writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { cached } from '../cache.mjs';
import { output } from '../process.mjs';
import { compile } from './clang.mjs';

/** The path of the C program that csmith writes for `seed` and its command-line `options`. */
export function csmithSource(seed, options = []) {
  return cached(`csmith/seed${seed}.c`, options, async (path) => {
    // csmith leaves a `platform.info` in its working directory.
    const program = await output(['csmith', '--seed', String(seed), ...options], { cwd: dirname(path) });
    writeFileSync(path, program);
  });
}

/** The path of the IR that `clang-VERSION FLAGS` makes of that program. */
export async function csmithModule(seed, version, flags, options = []) {
  return compile(version, await csmithSource(seed, options), ['-I/usr/include/csmith', ...flags]);
}
