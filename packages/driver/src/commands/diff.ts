/** `gpuir diff`: prints how two modules differ. */
import { toByteString } from '@gpuir/ir-core';
import { UsageError } from '@gpuir/pass-registry';
import type { Invocation } from '../command-line/command.js';
import { isSet, valueOf, valuesOf } from '../command-line/parse-arguments.js';
import { nameOfInput, readInput } from '../files/read-input.js';
import { loadOptional } from '../plugins/optional-packages.js';
import { describeDiagnostics } from '../terminal/messages.js';
import { STANDARD_OUTPUT, writeJson, writeMessage } from '../terminal/standard-streams.js';

export async function diff(invocation: Invocation): Promise<number> {
  const { args } = invocation;
  const [first, second] = args.operands;
  if (args.operands.length !== 2) throw new UsageError('name the two files to compare');
  if (first === '-' && second === '-') throw new UsageError('only one of the two can be standard input');
  const context = valueOf(args, 'context') ?? '3';
  if (!/^\d+$/.test(context)) throw new UsageError(`'${context}' is not a value for 'context': write a whole number`);
  const functions = valuesOf(args, 'function').map((name) => toByteString(name.replace(/^@/, '')));

  const { diffModules, formatDiff } = await loadOptional('@gpuir/ir-tools', invocation, 'gpuir diff');
  const [before, after] = [await readInput(first, args), await readInput(second, args)];
  const hunks = diffModules(before, after, {
    ignoreDebugInfo: isSet(args, 'ignore-debug-info'),
    functions: functions.length > 0 ? functions : undefined,
    context: Number(context),
  });
  writeMessage(describeDiagnostics([...before.warnings, ...after.warnings]));
  if (valueOf(args, 'format') === 'json') writeJson({ hunks });
  else writeMessage(formatDiff(hunks, [nameOfInput(first), nameOfInput(second)]), STANDARD_OUTPUT);
  return hunks.length > 0 ? 1 : 0;
}
