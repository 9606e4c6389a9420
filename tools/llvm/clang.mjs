/** Compiles sources to LLVM IR, once. */
import { readFileSync } from 'node:fs';
import { parse } from 'node:path';
import { cached } from '../cache.mjs';
import { output } from '../process.mjs';
import { toolVersion } from './version.mjs';

/** `-O0` without `optnone`, which would make `opt` skip every function. */
export const optimizableO0 = ['-O0', '-Xclang', '-disable-O0-optnone'];

/** The path of the IR that `clang-VERSION FLAGS` makes of the file `source`: text, or bitcode when asked for. */
export async function compile(version, source, flags, { bitcode = false } = {}) {
  const clang = `clang-${version}`;
  const { dir, name, base } = parse(source);
  const recipe = [await toolVersion(clang), flags, base, readFileSync(source, 'latin1')];
  return cached(`clang/${name}-clang${version}.${bitcode ? 'bc' : 'll'}`, recipe, (path) =>
    output([clang, bitcode ? '-c' : '-S', '-emit-llvm', '-w', ...flags, base, '-o', path], { cwd: dir }),
  );
}
