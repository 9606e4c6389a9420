/**
 * Finds the lines that findings point at: in the program's source, or in the IR text itself.
 *
 * Debug info may name any file, and whoever wrote the module must not get to read one from a CI log. So a file is quoted
 * only if the module has its checksum, or else has none and the file is plainly a source of this project.
 */
import { createHash } from 'node:crypto';
import type { Location } from '@gpuir/toolkit';
import { formatOf } from '@gpuir/toolkit/internal';
import { fs, path } from '../node-modules.js';
import { contains, realPathOf, sizeOf } from './paths.js';

/** A source file is never this large. */
const LARGEST_SOURCE = 64 << 20;

// prettier-ignore
const SOURCE_EXTENSIONS = new Set([
  '.c', '.cc', '.cpp', '.cxx', '.h', '.hh', '.hpp', '.hxx', '.inc', '.inl', '.cl', '.clcpp', '.clh', '.ocl', '.opencl', '.cm',
  '.cu', '.cuh', '.hip', '.hlsl', '.hlsli', '.fx', '.fxh', '.usf', '.ush', '.compute', '.comp', '.glsl', '.slang', '.metal',
  '.ispc', '.jl', '.mojo', '.py', '.rs', '.zig', '.f90', '.cuf',
]);

/** The bytes of the file that debug info names, if it may be quoted: where it was compiled, beside the input, or here. */
function readSource({ file, directory = '', checksum }: Location, input: string): Uint8Array | undefined {
  const folders = ['.', path.dirname(input)];
  for (const folder of [directory, ...folders.toReversed()]) {
    const real = realPathOf(path.resolve(folder, file));
    if (checksum === undefined && !folders.some((bound) => isSourceWithin(realPathOf(bound), real))) continue;
    if (!fs.existsSync(real) || !fs.statSync(real).isFile() || sizeOf(real) > LARGEST_SOURCE) continue;
    const bytes = fs.readFileSync(real);
    if (checksum === undefined || createHash(checksum.algorithm).update(bytes).digest('hex') === checksum.value)
      return bytes;
  }
  return undefined;
}

function isSourceWithin(folder: string, file: string): boolean {
  const isHidden = path
    .relative(folder, file)
    .split(path.sep)
    .some((name) => name.startsWith('.'));
  return contains(folder, file) && !isHidden && SOURCE_EXTENSIONS.has(path.extname(file).toLowerCase());
}

/** The path of a location relative to the working directory, if its file is below that; else as it was recorded. */
export function localPathOf(location: Location): string {
  const file = path.resolve(location.directory ?? '', location.file);
  return contains('.', file) && fs.existsSync(file) ? path.relative('.', file) : location.file;
}

/** Looks up lines for the findings in one input, reading each file once. */
export function sourceLinesOf(input: string, inputBytes: Uint8Array): (location: Location) => string | undefined {
  const files = new Map<string, readonly string[]>();
  const read = (location: Location): string[] => {
    try {
      const bytes = location.directory === undefined ? inputBytes : readSource(location, input);
      return bytes === undefined ? [] : linesOf(bytes);
    } catch {
      // The finding matters more than its excerpt: the instruction is shown instead.
      return [];
    }
  };
  return (location) => {
    const key = `${location.directory}\0${location.file}\0${location.checksum?.value}`;
    if (!files.has(key)) files.set(key, read(location));
    return files.get(key)![location.line - 1];
  };
}

function linesOf(bytes: Uint8Array): string[] {
  const format = formatOf(bytes, undefined);
  return format === 'bitcode' ? [] : new TextDecoder(format).decode(bytes).split(/\r?\n/);
}
