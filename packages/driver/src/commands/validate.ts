/** `gpuir validate`: compares two modules, or the modules of the same names in two folders. */
import type { ValidationReport } from '@gpuir/ir-interpreter';
import { UsageError } from '@gpuir/pass-registry';
import type { Invocation } from '../command-line/command.js';
import { COMMANDS } from '../command-line/commands.js';
import { type Arguments, countOf, isSet, valueOf } from '../command-line/parse-arguments.js';
import { findAllInputs, type Input } from '../files/find-inputs.js';
import { kindOfOperand } from '../files/operand-kind.js';
import { nameOfInput, readBytes, readInput } from '../files/read-input.js';
import { loadProject } from '../plugins/load-project.js';
import { describeFailure, messageOf } from '../terminal/messages.js';
import { startProgress } from '../terminal/progress.js';
import { writeJson, writeMessage, writeResult } from '../terminal/standard-streams.js';

type Pair = readonly [before: Input | undefined, after: Input | undefined];

export async function validate(invocation: Invocation): Promise<number> {
  const { args } = invocation;
  const pairs = await pairsOf(args);
  const { registry } = await loadProject(invocation);
  const { addTallies, compareModules, describeTally, validationFailure } = await import('@gpuir/ir-interpreter');
  const [runs, seed, maxSteps] = ['runs', 'seed', 'max-steps'].map((name) => countOf(args, name));
  const [functionPasses, wholeProgram] = ['function-passes', 'whole-program'].map((name) => isSet(args, name));
  const options = { registry, runs, seed, maxSteps, functionPasses, wholeProgram };
  const isJson = valueOf(args, 'format') === 'json';
  const progress = startProgress(pairs.length);
  const reports: ValidationReport[] = [];
  const files: object[] = [];
  for (const pair of pairs) {
    const file = nameOfInput((pair[1] ?? pair[0])!.file);
    try {
      const before = await read(pair[0], args, 'first');
      const report = compareModules(before, await read(pair[1], args, 'second'), options);
      const { checked, unchecked, counterexamples } = report;
      reports.push(report);
      files.push({
        file,
        checked,
        unchecked,
        counterexamples: counterexamples.map(({ subject, inputs, difference }) => ({
          function: subject,
          inputs,
          difference,
        })),
      });
      const lines = [...counterexamples.map(({ message }) => `error: ${message}`), ...report.warnings()];
      progress?.clear();
      if (!isJson) writeMessage(lines.map((line) => `${file}: ${line}\n`).join(''));
    } catch (error) {
      progress?.clear();
      writeMessage(describeFailure(error, file));
      files.push({ file, error: messageOf(error) });
    }
    progress?.advance(1);
  }
  progress?.clear();

  const tally = addTallies(reports.map((report) => report.tally));
  if (isJson) writeJson({ files, total: tally });
  else if (reports.length > 0)
    writeResult(
      `${describeTally(tally).join('\n')}${pairs.length > 1 ? ` in ${reports.length} of ${pairs.length} files` : ''}\n`,
    );
  if (reports.some(({ counterexamples }) => counterexamples.length > 0)) return 1;
  const failure = validationFailure(tally, { strict: isSet(args, 'strict') });
  if (failure !== undefined) writeMessage(`gpuir: error: ${failure}\n`);
  return failure === undefined && reports.length === pairs.length ? 0 : COMMANDS.validate.failure;
}

async function pairsOf(args: Arguments): Promise<Pair[]> {
  const { operands } = args;
  if (operands.length !== 2) throw new UsageError('name two files, or two folders: the one before and the one after');
  if (operands.every((operand) => operand === '-')) throw new UsageError('only one of the two can be standard input');
  const folderCount = operands.filter((operand) => kindOfOperand(operand) === 'folder').length;
  if (folderCount === 1) throw new UsageError('a folder can only be compared with another folder');
  if (folderCount === 0)
    return [
      [
        { file: operands[0], name: '' },
        { file: operands[1], name: '' },
      ],
    ];
  // Extensions do not count, so that bitcode can be compared with text.
  const [before, after] = await Promise.all(operands.map((operand) => findAllInputs({ ...args, operands: [operand] })));
  const stemOf = ({ name }: Input): string => name.replace(/\.\w+$/, '');
  const [byName, byStem] = [(input: Input): string => input.name, stemOf].map(
    (key) => new Map(after.map((input) => [key(input), input])),
  );
  const pairs = before.map((input): Pair => [input, byName.get(input.name) ?? byStem.get(stemOf(input))]);
  const paired = new Set(pairs.map(([, input]) => input));
  return [...pairs, ...after.filter((input) => !paired.has(input)).map((input): Pair => [undefined, input])];
}

async function read(input: Input | undefined, args: Arguments, which: string): ReturnType<typeof readInput> {
  if (input === undefined) throw new UsageError(`the ${which} folder has no file of this name`);
  if (input.refusal !== undefined) throw new UsageError(input.refusal);
  const bytes = readBytes(input.file);
  // A compiler that fails before the pipe leaves nothing, which would be a valid module.
  if (bytes.length === 0) throw new UsageError(`${nameOfInput(input.file)} is empty`);
  return readInput(input.file, args, bytes);
}
