/** Finds the lines that lint findings point at: in the program's source, or in the IR text itself. */
import type { Location } from '@gpuir/toolkit';
import { formatOf } from '@gpuir/toolkit/internal';
import { fs, path } from '../node-modules.js';
import { contains } from './find-inputs.js';

/** Debug info may name any file. A source file is never this large. */
const LARGEST_SOURCE = 64 << 20;

/** The file that debug info names, if it is there: where it was compiled, beside the input, or here. */
function findSource(location: Location, input: string): string | undefined {
  return [location.directory ?? '', path.dirname(input), '']
    .map((folder) => path.resolve(folder, location.file))
    .find((file) => fs.existsSync(file) && fs.statSync(file).isFile() && fs.statSync(file).size <= LARGEST_SOURCE);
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
      if (location.directory === undefined) return linesOf(inputBytes);
      const file = findSource(location, input);
      return file === undefined ? [] : linesOf(fs.readFileSync(file));
    } catch {
      // The finding matters more than its excerpt: the instruction is shown instead.
      return [];
    }
  };
  return (location) => {
    const key = `${location.directory}\0${location.file}`;
    if (!files.has(key)) files.set(key, read(location));
    return files.get(key)![location.line - 1];
  };
}

function linesOf(bytes: Uint8Array): string[] {
  const format = formatOf(bytes, undefined);
  return format === 'bitcode' ? [] : new TextDecoder(format).decode(bytes).split(/\r?\n/);
}
