/** What `gpuir lint` does to one file. */
import { UsageError } from '@gpuir/pass-registry';
import { type Finding, findingsToText, lintModule, type Suppression } from '@gpuir/toolkit';
import type { Task } from '../batch/task.js';
import type { Invocation } from '../command-line/command.js';
import { type Arguments, valueOf, valuesOf } from '../command-line/parse-arguments.js';
import { readBytes, readInput } from '../files/read-input.js';
import { sourceLinesOf } from '../files/source-lines.js';
import { loadProject, type Project } from '../plugins/load-project.js';
import { installAdvice } from '../plugins/official-plugins.js';
import { unknownName } from '../plugins/unknown-names.js';
import { describeDiagnostics } from '../terminal/messages.js';

export interface FileFindings {
  readonly findings: readonly Finding[];
  readonly ignored: number;
  /** The findings with their source lines, if text was asked for. */
  readonly text: string;
}

export async function createLintTask(invocation: Invocation): Promise<Task<FileFindings>> {
  const { args } = invocation;
  const project = await loadProject(invocation);
  if (project.registry.rules().length === 0) {
    throw new UsageError(`no lint rule is loaded, not even 'divergent-barrier': ${installAdvice('divergent-barrier')}`);
  }
  const ignore = await suppressionsOf(args, project);
  const asText = (valueOf(args, 'format') ?? 'text') === 'text';
  return {
    command: 'lint',
    project,
    async run(file, log) {
      const bytes = readBytes(file);
      const module = await readInput(file, args, bytes);
      const { findings, ignored, warnings } = lintModule(module, project.registry, { ignore });
      log(describeDiagnostics(module.warnings));
      log(describeDiagnostics(warnings.map((message) => ({ severity: 'warning', file: module.name, message }))));
      const text = asText ? findingsToText(findings, { sourceLine: sourceLinesOf(file, bytes) }) : '';
      return { findings, ignored: ignored.length, text };
    },
  };
}

async function suppressionsOf(args: Arguments, { config, registry }: Project): Promise<Suppression[]> {
  const fromFlags = valuesOf(args, 'ignore').map((text) => {
    const [rule, kernel] = text.split(/:(.*)/s);
    return { rule, kernel };
  });
  const suppressions = [...(config.lint?.ignore ?? []), ...fromFlags];
  const known = registry.rules().map((rule) => rule.name);
  const stray = suppressions.find(({ rule }) => !known.includes(rule));
  if (stray) throw await unknownName(`cannot ignore the unknown rule '${stray.rule}'`, stray.rule, known);
  return suppressions;
}
