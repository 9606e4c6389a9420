/** Turns files, folders and globs into a sorted list of inputs, and takes this shard's share of it. */
import { IrError } from '@gpuir/ir-core';
import { UsageError } from '@gpuir/pass-registry';
import { type Arguments, valueOf } from '../command-line/parse-arguments.js';
import { fs, path } from '../node-modules.js';
import { GLOB_CHARACTER, kindOfOperand } from './operand-kind.js';

const IN_FOLDERS = '**/*.{ll,bc,dxil,cso}';

export interface Input {
  readonly file: string;
  /** Where its result goes, relative to `--out-dir`. No two inputs have the same. */
  readonly outputName: string;
}

/** The order depends only on the paths below the folder that holds them all, so it is the same on every machine. */
export async function findInputs(args: Arguments): Promise<Input[]> {
  const isInShard = parseShard(valueOf(args, 'shard') ?? '1/1');
  const root = commonFolder(args.operands.map(folderOf));
  const files = new Map<string, string>();
  for (const operand of args.operands) {
    for (const file of await expand(operand, valueOf(args, 'out-dir'))) {
      files.set(path.relative(root, file).replaceAll(path.sep, '/'), file);
    }
  }
  const names = [...files.keys()].sort();
  const taken = new Set(names);
  const inputs = names.map((name) => ({ file: files.get(name)!, outputName: outputNameOf(name, taken) }));
  return inputs.filter((_, index) => isInShard(index));
}

function parseShard(text: string): (index: number) => boolean {
  const [shard, count] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [0, 0];
  if (shard < 1 || shard > count) throw new UsageError(`'${text}' is not a shard: write I/N, with I from 1 to N`);
  return (index) => index % count === shard - 1;
}

/** What an earlier run wrote to `outputFolder` is left out, unless that holds the operand itself. */
async function expand(operand: string, outputFolder: string | undefined): Promise<string[]> {
  const kind = kindOfOperand(operand);
  if (kind === 'file') return [operand];
  const { globSync } = await import('tinyglobby');
  let files =
    kind === 'folder'
      ? globSync(IN_FOLDERS, { cwd: operand, caseSensitiveMatch: false }).map((file) => path.join(operand, file))
      : globSync(operand.replaceAll(path.sep, '/'), { expandDirectories: false, absolute: path.isAbsolute(operand) });
  if (outputFolder !== undefined && !contains(outputFolder, folderOf(operand))) {
    files = files.filter((file) => !contains(outputFolder, file));
  }
  if (files.length > 0) return files;
  const message = kind === 'folder' ? 'this folder holds no .ll, .bc, .dxil or .cso file' : 'no file matches this';
  throw new IrError([{ severity: 'error', file: operand, message }]);
}

/** The deepest folder that is sure to hold all that an operand names. */
function folderOf(operand: string): string {
  const kind = kindOfOperand(operand);
  if (kind === 'folder') return path.resolve(operand);
  return path.resolve(path.dirname(kind === 'glob' ? operand.slice(0, operand.search(GLOB_CHARACTER)) + '_' : operand));
}

function commonFolder(folders: readonly string[]): string {
  return folders.reduce((common, folder) => {
    while (!contains(common, folder) && common !== path.dirname(common)) common = path.dirname(common);
    return common;
  });
}

export function contains(folder: string, file: string): boolean {
  const way = path.relative(folder, file);
  return way.split(path.sep)[0] !== '..' && !path.isAbsolute(way);
}

/** `a.bc` gives `a.ll`; or `a.bc.ll`, if another input has that name or has been given it. */
function outputNameOf(name: string, taken: Set<string>): string {
  if (name.endsWith('.ll')) return name;
  let output = `${name.slice(0, name.length - path.extname(name).length)}.ll`;
  for (let longer = `${name}.ll`; taken.has(output); longer += '.ll') output = longer;
  taken.add(output);
  return output;
}

/** The size of a file, or 0 if there is none: reading it reports that. */
export function sizeOf(file: string): number {
  try {
    return fs.statSync(file).size;
  } catch {
    return 0;
  }
}
