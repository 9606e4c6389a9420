/** `gpuir analyze`: shows one analysis of one file. */
import { parseAnalysis, UsageError } from '@gpuir/pass-registry';
import { analysisToDot, analysisToJson, analysisToText, analyzeModule } from '@gpuir/toolkit';
import type { Invocation } from '../command-line/command.js';
import { valueOf } from '../command-line/parse-arguments.js';
import { readInput } from '../files/read-input.js';
import { loadProject } from '../plugins/load-project.js';
import { withAdvice } from '../plugins/unknown-names.js';
import { describeDiagnostics } from '../terminal/messages.js';
import { writeJson, writeMessage, writeResult } from '../terminal/standard-streams.js';

export async function analyze(invocation: Invocation): Promise<number> {
  const { args } = invocation;
  if (args.operands.length !== 2)
    throw new UsageError('name one analysis and one file, as in: gpuir analyze loops k.ll');
  const [name, file] = args.operands;
  const project = await loadProject(invocation);
  try {
    parseAnalysis(name, project.registry);
  } catch (error) {
    throw await withAdvice(error, project);
  }
  const module = await readInput(file, args);
  const result = analyzeModule(module, name, project.registry, { function: valueOf(args, 'function') });
  writeMessage(describeDiagnostics(module.warnings));
  if (result.reports.length === 0) {
    const message = `'${result.analysis}' has no function to report on`;
    writeMessage(describeDiagnostics([{ severity: 'warning', file: module.name, message }]));
  }
  const format = valueOf(args, 'format');
  if (format === 'json') writeJson(analysisToJson(result));
  else writeResult(format === 'dot' ? analysisToDot(result) : analysisToText(result));
  return 0;
}
