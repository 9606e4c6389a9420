/** Settles where each result of a run on many files goes, and refuses the run before it writes if a file would be lost. */
import { UsageError } from '@gpuir/pass-registry';
import { fs, path } from '../node-modules.js';
import { plural } from '../terminal/messages.js';
import { fileError } from './file-error.js';
import { type Input, RESULTS_MARKER, searches } from './find-inputs.js';
import type { OutputFormat } from './module-output.js';
import { contains, identityOf, realPathOf } from './paths.js';

/** The endings that suit each format. An input that has none of them gets the first. */
const EXTENSIONS: Readonly<Record<OutputFormat, readonly string[]>> = {
  text: ['.ll'],
  bitcode: ['.bc'],
  container: ['.dxil', '.cso'],
};

/** The file that takes each input's result. An input that is left out is not worked on. */
export type OutputPlan = ReadonlyMap<Input, string>;

/** Each input replaces itself. A file that is reached again through a link is rewritten only once. */
export function planInPlace(inputs: readonly Input[]): OutputPlan {
  const seen = new Set<string>();
  const plan = new Map<Input, string>();
  for (const input of inputs) {
    const real = realPathOf(input.file);
    if (input.refusal !== undefined || !seen.has(real)) plan.set(input, input.file);
    if (input.refusal === undefined) seen.add(real);
  }
  return plan;
}

/** Mirrors the inputs in `folder`. Give it those of every shard, since one shard's output may be another's input. */
export function planInFolder(inputs: readonly Input[], folder: string, format: OutputFormat | 'input'): OutputPlan {
  const taken = new Set(inputs.map((input) => input.name));
  const nameOf = ({ name }: Input): string => (format === 'input' ? name : renamed(name, EXTENSIONS[format], taken));
  const plan = new Map(inputs.map((input) => [input, path.join(folder, nameOf(input))]));
  const faults = faultsOf(plan, folder);
  if (faults.length === 0) return plan;
  const others = faults.length > 1 ? `, and ${plural(faults.length - 1, 'more output')} cannot be written either` : '';
  throw new UsageError(`nothing was written: ${faults[0]}${others}`);
}

/** For text, `a.bc` gives `a.ll`; or `a.bc.ll`, if another input has that name or has been given it. */
function renamed(name: string, extensions: readonly string[], taken: Set<string>): string {
  const [wanted] = extensions;
  if (extensions.some((each) => name.endsWith(each))) return name;
  let output = name.slice(0, name.length - path.extname(name).length) + wanted;
  for (let longer = name + wanted; taken.has(output); longer += wanted) output = longer;
  taken.add(output);
  return output;
}

function faultsOf(plan: OutputPlan, folder: string): string[] {
  if (!fs.existsSync(folder)) return [];
  if (!fs.statSync(folder).isDirectory()) return [`'${folder}' is not a folder`];
  const realFolder = realPathOf(folder);
  const inputs = new Map([...plan.keys()].map(({ file }) => [identityOf(file), file]));
  inputs.delete(undefined);
  const targets = new Map<string, string>();
  return [...plan].flatMap(([{ file }, output]) => {
    const replaced = inputs.get(identityOf(output));
    if (replaced === file) return `the result of '${file}' would replace it (--in-place does that)`;
    if (replaced !== undefined) return `the result of '${file}' would replace the input '${replaced}'`;
    const real = realPathOf(output);
    if (!contains(realFolder, real)) return `a link leads '${output}' out of '${folder}'`;
    const twin = targets.get(real);
    targets.set(real, output);
    return twin === undefined ? [] : `a link makes '${output}' and '${twin}' one file`;
  });
}

/** Marks a new or empty `--out-dir` that the operands' search would enter, so that the same command can be run again. */
export function markResults(folder: string, operands: readonly string[]): void {
  if (!operands.some((operand) => searches(operand, folder))) return;
  try {
    fs.mkdirSync(folder, { recursive: true });
    if (fs.readdirSync(folder).length > 0) return;
    fs.writeFileSync(
      path.join(folder, RESULTS_MARKER),
      'gpuir opt --out-dir wrote this folder, and may replace its files.\n',
    );
  } catch (error) {
    throw fileError(error, 'write', folder);
  }
}
