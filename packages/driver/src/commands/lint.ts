/** `gpuir lint`: exits with 0 if all is clean, 1 for findings, and 2 if anything could not be checked. */
import { UsageError } from '@gpuir/pass-registry';
import { type Finding, findingsToJson, findingsToSarif } from '@gpuir/toolkit';
import { runBatches } from '../batch/run-batches.js';
import type { Invocation } from '../command-line/command.js';
import { valueOf } from '../command-line/parse-arguments.js';
import { findInputs } from '../files/find-inputs.js';
import { localPathOf } from '../files/source-lines.js';
import { versionOf } from '../plugins/distribution.js';
import { plural } from '../terminal/messages.js';
import { STANDARD_OUTPUT, writeJson, writeMessage } from '../terminal/standard-streams.js';
import { createLintTask } from './lint-task.js';

export async function lint(invocation: Invocation): Promise<number> {
  const { args } = invocation;
  if (args.operands.length === 0) throw new UsageError('name the files or folders to check, or - for standard input');
  const format = valueOf(args, 'format') ?? 'text';
  const task = await createLintTask(invocation);
  const inputs = await findInputs(args);
  const findings: Finding[] = [];
  const errors: string[] = [];
  const warnings: string[] = [];
  let [found, ignored] = [0, 0];

  await runBatches(task, inputs, invocation, (batch) => {
    for (const { log, result } of batch) {
      if (log !== '') (result ? warnings : errors).push(log.trimEnd());
      if (result === undefined) continue;
      found += result.findings.length;
      ignored += result.ignored;
      if (format === 'text') writeMessage(result.text, STANDARD_OUTPUT);
      else for (const finding of result.findings) findings.push(finding);
    }
  });

  if (format === 'json') writeJson(findingsToJson(findings));
  if (format === 'sarif') {
    const [rules, version] = [task.project.registry.rules(), versionOf(await invocation.distribution())];
    writeJson(findingsToSarif(findings, { rules, version, errors, warnings, pathOf: localPathOf }));
  }
  if (format === 'text' || inputs.length !== 1) {
    const parts = [plural(found, 'finding'), ignored > 0 && `${ignored} ignored`];
    if (errors.length > 0) parts.push(`${plural(errors.length, 'file')} could not be checked`);
    writeMessage(`gpuir: ${plural(inputs.length, 'file')}: ${parts.filter(Boolean).join(', ')}\n`);
  }
  return errors.length > 0 ? 2 : found > 0 ? 1 : 0;
}
