/** Finds the configuration file of a run. */
import { UsageError } from '@gpuir/pass-registry';
import { type Arguments, isSet, valueOf } from '../command-line/parse-arguments.js';
import { fs, path } from '../node-modules.js';
import { belongsToAnother } from './ownership.js';

const NAMES = ['json', 'js', 'mjs', 'ts'].map((extension) => `gpuir.config.${extension}`);

/** The one that is named, or else the nearest in the working directory or above it, up to the repository's root. */
export function findConfig(args: Arguments): string | undefined {
  if (isSet(args, 'no-config')) return undefined;
  if (isSet(args, 'config')) return path.resolve(valueOf(args, 'config')!);
  for (let folder = process.cwd(); ; folder = path.dirname(folder)) {
    const holds = (name: string): boolean => fs.existsSync(path.join(folder, name));
    const name = NAMES.find(holds);
    if (name !== undefined) return trusted(path.join(folder, name));
    if (holds('.git') || folder === path.dirname(folder)) return undefined;
  }
}

function trusted(file: string): string {
  if (!belongsToAnother(file)) return file;
  throw new UsageError(
    `the configuration ${file} belongs to another user, and could run code as you: name it with --config if you trust it, or pass --no-config`,
  );
}
