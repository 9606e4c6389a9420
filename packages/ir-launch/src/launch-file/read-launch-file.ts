/** Reads a launch file, and makes the files that it asks to have saved. It touches no file itself. */
import english from 'zod/v4/locales/en.js';
import { LaunchError } from '../launch-error.js';
import type { LaunchDescription, LaunchResult } from '../launching/description.js';
import { bytesOf } from '../numbers/element-types.js';
import { bufferOf, type ReadFile } from './buffer-contents.js';
import { writeNpy } from './npy.js';
import { launchFile } from './schema.js';

/** A launch file that has been read. */
export interface LaunchFile {
  readonly description: LaunchDescription;
  /** The files to write after the launch, with their paths as the launch file gives them. */
  savedFiles(result: LaunchResult): { path: string; bytes: Uint8Array }[];
}

/** How to read a launch file. */
export interface LaunchFileOptions {
  /** What messages call it. */
  readonly name?: string;
  /** Gives the bytes of a file that it names. Without this, it may name none. */
  readonly readFile?: ReadFile;
}

function parseJson(source: string | Uint8Array, name: string): unknown {
  const isUtf16 = typeof source !== 'string' && source[0] === 0xff && source[1] === 0xfe;
  const text = typeof source === 'string' ? source : new TextDecoder(isUtf16 ? 'utf-16le' : 'utf-8').decode(source);
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch (error) {
    const lineAt = (_: string, position: string): string =>
      `on line ${text.slice(0, Number(position)).split('\n').length}`;
    const problem = (error as Error).message.replace(/(?:in JSON )?at position (\d+).*/, lineAt);
    throw new LaunchError(`${name} is not JSON: ${problem}`);
  }
}

function refuseFiles(path: string): never {
  throw new LaunchError(`cannot read ${path}: no files can be read here`);
}

/** Throws a `LaunchError` that names the key at fault. */
export function readLaunchFile(source: string | Uint8Array, options: LaunchFileOptions = {}): LaunchFile {
  const { name = 'the launch file', readFile = refuseFiles } = options;
  const parsed = launchFile.safeParse(parseJson(source, name), { error: english().localeError });
  if (!parsed.success) {
    const [{ path, message }] = parsed.error.issues;
    const key = path
      .map((step, i) => (typeof step === 'number' ? `[${step}]` : `${i > 0 ? '.' : ''}${String(step)}`))
      .join('');
    throw new LaunchError(`${name}: ${key && `${key}: `}${message.replace(/^Invalid (input|option): /, '')}`);
  }
  const { $schema: _schema, version: _version, buffers: entries = {}, ...rest } = parsed.data;
  const buffers = Object.entries(entries).map(
    ([key, entry]) => [key, bufferOf(entry, `${name}: buffers.${key}`, readFile)] as const,
  );
  return {
    description: { ...rest, ...(parsed.data.buffers && { buffers: Object.fromEntries(buffers) }) },
    savedFiles: (result) =>
      buffers.flatMap(([key, { type, size, channels = 1 }]) => {
        const [path, contents] = [entries[key].save, result.buffers[key]];
        if (path === undefined) return [];
        const sides = [...(size ?? [])].reverse().concat(channels > 1 ? [channels] : []);
        const shape = size && sides.reduce((all, side) => all * side) === contents.length ? sides : [contents.length];
        return { path, bytes: /\.npy$/i.test(path) ? writeNpy(type!, shape, bytesOf(contents)) : bytesOf(contents) };
      }),
  };
}
