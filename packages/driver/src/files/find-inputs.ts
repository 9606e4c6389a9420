/** Turns files, folders and globs into a sorted list of inputs, and takes this shard's share of it. */
import { IrError } from '@gpuir/ir-core';
import { UsageError } from '@gpuir/pass-registry';
import { type Arguments, isSet, valueOf } from '../command-line/parse-arguments.js';
import { fs, path } from '../node-modules.js';
import { GLOB_CHARACTER, kindOfOperand } from './operand-kind.js';
import { contains, realPathOf } from './paths.js';

export { contains };

const IN_FOLDERS = '**/*.{ll,bc,dxil,cso}';
const NAMED_AS_IR = /\.(ll|bc|dxil|cso)$/i;

/** Marks an `--out-dir` that lies among the inputs as holding results, which a later run must not take for inputs. */
export const RESULTS_MARKER = '.gpuir-results';

export interface Input {
  readonly file: string;
  /** Its path below the folder that holds all the operands, with `/` between the parts. */
  readonly name: string;
  /** Why it must not be read. It then counts as a file that failed. */
  readonly refusal?: string;
}

/** This shard's inputs. */
export async function findInputs(args: Arguments): Promise<Input[]> {
  const isInShard = shardOf(args);
  return (await findAllInputs(args)).filter((_, index) => isInShard(index));
}

/** The order depends only on the paths below the folder that holds them all, so it is the same on every machine. */
export async function findAllInputs(args: Arguments): Promise<Input[]> {
  const root = commonFolder(args.operands.map(folderOf));
  const inputs = new Map<string, Input>();
  for (const operand of args.operands) {
    const refusalOf = linkCheckFor(operand, isSet(args, 'in-place'));
    for (const file of await expand(operand, valueOf(args, 'out-dir'))) {
      const name = path.relative(root, file).replaceAll(path.sep, '/');
      // One operand that may read the file is enough.
      if (!inputs.has(name) || inputs.get(name)!.refusal) inputs.set(name, { file, name, refusal: refusalOf(file) });
    }
  }
  return [...inputs.keys()].sort().map((name) => inputs.get(name)!);
}

/** Tells whether the input at an index of `findAllInputs` is this shard's. */
export function shardOf(args: Arguments): (index: number) => boolean {
  const text = valueOf(args, 'shard') ?? '1/1';
  const [shard, count] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [0, 0];
  if (shard < 1 || shard > count) throw new UsageError(`'${text}' is not a shard: write I/N, with I from 1 to N`);
  return (index) => index % count === shard - 1;
}

async function expand(operand: string, outputFolder: string | undefined): Promise<string[]> {
  const kind = kindOfOperand(operand);
  if (kind === 'file') return [operand];
  const { globSync } = await import('tinyglobby');
  let files =
    kind === 'folder'
      ? globSync(IN_FOLDERS, { cwd: operand, caseSensitiveMatch: false }).map((file) => path.join(operand, file))
      : globSync(operand.replaceAll(path.sep, '/'), { expandDirectories: false, absolute: path.isAbsolute(operand) });
  // The marker is looked for after the search, since another shard may have begun to write meanwhile.
  if (outputFolder && searches(operand, outputFolder) && fs.existsSync(path.join(outputFolder, RESULTS_MARKER))) {
    files = files.filter((file) => !contains(outputFolder, file));
  }
  if (files.length > 0) return files;
  const message = kind === 'folder' ? 'this folder holds no .ll, .bc, .dxil or .cso file' : 'no file matches this';
  throw new IrError([{ severity: 'error', file: operand, message }]);
}

/** Whether the operand is a folder or a glob that may reach down into `folder`. */
export function searches(operand: string, folder: string): boolean {
  if (kindOfOperand(operand) === 'file') return false;
  return contains(folderOf(operand), folder) && !contains(folder, folderOf(operand));
}

/**
 * An error quotes its input, so a link in a tree that someone else wrote could print any file into a public log. A
 * link that a search finds must lead to IR in the searched folder or the working directory. One that is named may lead
 * anywhere, but only to IR, since the shell's `*.ll` names links too.
 */
function linkCheckFor(operand: string, willReplace: boolean): (file: string) => string | undefined {
  const folder = folderOf(operand);
  const isSearch = kindOfOperand(operand) !== 'file';
  const realFolder = realPathOf(folder);
  const bounds = willReplace ? [realFolder] : [realFolder, realPathOf('.')];
  const isVisibleIn = (bound: string, real: string): boolean =>
    contains(bound, real) &&
    !path
      .relative(bound, real)
      .split(path.sep)
      .some((part) => part.startsWith('.'));
  return (file) => {
    const real = realPathOf(file);
    if (real === path.join(realFolder, path.relative(folder, file))) return undefined;
    const isDisguised = NAMED_AS_IR.test(file) && !NAMED_AS_IR.test(real);
    if (!isDisguised && (!isSearch || bounds.some((bound) => isVisibleIn(bound, real)))) return undefined;
    const where = isDisguised ? 'to a file that is not named as IR is' : 'out of the folder, or to a hidden file';
    return `a link leads from here ${where}, so it was not read: if you trust it, name ${real} itself`;
  };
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
