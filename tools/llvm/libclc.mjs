/** Debian's `libclc-22`: OpenCL's built-in functions as bitcode, the largest real GPU code that is a package away. */
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, parse } from 'node:path';
import { cached } from '../cache.mjs';
import { output } from '../process.mjs';
import { toolVersion } from './version.mjs';

const directory = '/usr/lib/clc';

/** The largest library: 8 MB of bitcode, 50 MB of text. */
export const amdhsaLibrary = join(directory, 'amdgcn-amd-amdhsa.bc');

/** The path of each bitcode library. The many links to them are left out. */
export function libclcLibraries() {
  if (!existsSync(directory)) throw new Error('libclc-22 is not installed');
  return readdirSync(directory, { withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name.endsWith('.bc'))
    .map((entry) => join(directory, entry.name));
}

/** The path of the text that `llvm-dis-22` prints for a library. */
export async function libclcText(library) {
  const recipe = [await toolVersion('llvm-dis-22'), statSync(library).size];
  return cached(`libclc/${parse(library).name}.ll`, recipe, (path) => output(['llvm-dis-22', library, '-o', path]));
}
