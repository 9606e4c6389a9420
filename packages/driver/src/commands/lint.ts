/** `gpuir lint`: exits with 0 if all is clean, 1 for findings, and 2 if anything could not be checked. */
import { UsageError } from '@gpuir/pass-registry';
import { findingsToJson, findingsToSarif, selectRules } from '@gpuir/toolkit';
import { runBatches } from '../batch/run-batches.js';
import type { Invocation } from '../command-line/command.js';
import { isSet, valueOf } from '../command-line/parse-arguments.js';
import { findInputs } from '../files/find-inputs.js';
import { nameOfInput } from '../files/read-input.js';
import { localPathOf } from '../files/source-lines.js';
import { versionOf } from '../plugins/distribution.js';
import { plural } from '../terminal/messages.js';
import { STANDARD_OUTPUT, writeJson, writeMessage } from '../terminal/standard-streams.js';
import { createLintTask, type FileFindings } from './lint-task.js';

const NOTHING_CHECKED = 'no rule found anything to check';

export async function lint(invocation: Invocation): Promise<number> {
  const { args } = invocation;
  if (args.operands.length === 0) throw new UsageError('name the files or folders to check, or - for standard input');
  const format = valueOf(args, 'format') ?? 'text';
  const task = await createLintTask(invocation);
  const inputs = await findInputs(args);
  const results: FileFindings[] = [];
  const failed: { input: string; message: string }[] = [];
  const warnings: string[] = [];

  await runBatches(task, inputs, invocation, (batch) => {
    for (const { log, result, input } of batch) {
      if (result === undefined) {
        failed.push({ input: nameOfInput(input.file), message: log.trimEnd() });
        continue;
      }
      if (log !== '') warnings.push(log.trimEnd());
      writeMessage(result.text, STANDARD_OUTPUT);
      results.push({ ...result, text: '' });
    }
  });

  // A shard may get only files without kernels, by chance.
  const isVacuous =
    failed.length === 0 && valueOf(args, 'shard') === undefined && results.every((each) => each.isVacuous);
  if (isVacuous) failed.push(...inputs.map(({ file }) => ({ input: nameOfInput(file), message: NOTHING_CHECKED })));
  const findings = results.flatMap((each) => each.findings);
  const unchecked = results.flatMap((each) => each.unchecked);
  const ignored = results.flatMap((each) => each.ignored);
  const checked: Record<string, number> = {};
  for (const [noun, count] of results.flatMap((each) => Object.entries(each.checked)))
    checked[noun] = (checked[noun] ?? 0) + count;

  if (format === 'json') writeJson(findingsToJson(findings, { unchecked, failed, checked }));
  if (format === 'sarif') {
    const log = findingsToSarif([...findings, ...ignored.filter((each) => !('callee' in each))], {
      rules: selectRules(task.project.registry, task.settings.rules),
      version: versionOf(await invocation.distribution()),
      errors: [...new Set(failed.map(({ message }) => message))],
      unchecked: [...unchecked, ...ignored.filter((each) => 'callee' in each)],
      warnings,
      pathOf: localPathOf,
    });
    writeJson(log);
  }

  const baseline = isSet(args, 'update-baseline') ? task.settings.baseline : undefined;
  for (const each of results) baseline?.update(each.path, each.findings);
  await baseline?.write();

  const isIncomplete = failed.length > 0 || unchecked.length > 0;
  if (format === 'text' || inputs.length !== 1 || isIncomplete) {
    const counts = Object.entries(checked).map(([noun, count]) => `, ${plural(count, noun)}`);
    const outcomes = [
      plural(findings.length, 'finding') + (baseline ? ` written to ${baseline.file}` : ''),
      ignored.length > 0 && `${ignored.length} ignored`,
      unchecked.length > 0 && `${plural(unchecked.length, 'call')} could not be checked`,
      isVacuous
        ? `but ${NOTHING_CHECKED}`
        : failed.length > 0 && `${plural(failed.length, 'file')} could not be checked`,
    ];
    writeMessage(`gpuir: ${plural(inputs.length, 'file')}${counts.join('')}: ${outcomes.filter(Boolean).join(', ')}\n`);
  }
  return isIncomplete ? 2 : findings.length > 0 && baseline === undefined ? 1 : 0;
}
