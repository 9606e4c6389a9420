/** What `gpuir lint` does to one file. */
import { fromByteString, IrError } from '@gpuir/ir-core';
import { findingsToText, lintModule, type LintResult } from '@gpuir/toolkit';
import type { Task } from '../batch/task.js';
import type { Invocation } from '../command-line/command.js';
import { isSet, valueOf } from '../command-line/parse-arguments.js';
import { nameOfInput, readBytes, readInput } from '../files/read-input.js';
import { sourceLinesOf } from '../files/source-lines.js';
import { loadProject } from '../plugins/load-project.js';
import { describeDiagnostics } from '../terminal/messages.js';
import { type LintSettings, lintSettingsOf } from './lint-settings.js';

export interface FileFindings extends LintResult {
  /** What the configuration and the baseline call this input: its path, or for standard input that of its source. */
  readonly path: string;
  /** The findings with their source lines, if text was asked for. */
  readonly text: string;
}

export async function createLintTask(
  invocation: Invocation,
): Promise<Task<FileFindings> & { readonly settings: LintSettings }> {
  const { args } = invocation;
  const project = await loadProject(invocation);
  const settings = await lintSettingsOf(args, project);
  const asText = (valueOf(args, 'format') ?? 'text') === 'text';
  return {
    command: 'lint',
    project,
    settings,
    async run(file, log) {
      const bytes = readBytes(file);
      if (bytes.length === 0) {
        throw new IrError([
          { severity: 'error', file: nameOfInput(file), message: 'the input is empty: did the compiler fail?' },
        ]);
      }
      const module = await readInput(file, args, bytes);
      const path = file === '-' ? fromByteString(module.sourceFileName ?? file) : file;
      const result = lintModule(module, project.registry, settings.optionsFor(path));
      log(describeDiagnostics(module.warnings));
      log(describeDiagnostics(result.warnings.map((message) => ({ severity: 'warning', file: module.name, message }))));
      const shown = [...(isSet(args, 'update-baseline') ? [] : result.findings), ...result.unchecked];
      return { ...result, path, text: asText ? findingsToText(shown, { sourceLine: sourceLinesOf(file, bytes) }) : '' };
    },
  };
}
