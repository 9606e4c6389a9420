/** `gpuir launch`: exits with 0 if the run is clean, 1 for findings, and 2 if it could not run. */
import { IrError, verifyModule } from '@gpuir/ir-core';
import type { LaunchDescription, LaunchFinding } from '@gpuir/ir-launch';
import { UsageError } from '@gpuir/pass-registry';
import { type Finding, findingsToJson, findingsToSarif, findingsToText, toFinding } from '@gpuir/toolkit';
import type { Invocation } from '../command-line/command.js';
import { type Arguments, countOf, isSet, valueOf } from '../command-line/parse-arguments.js';
import { nameOfInput, readBytes, readInput } from '../files/read-input.js';
import { localPathOf, sourceLinesOf } from '../files/source-lines.js';
import { writeSingleOutput } from '../files/write-output.js';
import { path } from '../node-modules.js';
import { versionOf } from '../plugins/distribution.js';
import { loadOptional } from '../plugins/optional-packages.js';
import { describeDiagnostics, plural } from '../terminal/messages.js';
import { STANDARD_OUTPUT, writeJson, writeMessage, writeResult } from '../terminal/standard-streams.js';
import { runLaunch } from './launch-threads.js';

function sizesOf(args: Arguments, flag: string): number[] | undefined {
  const text = valueOf(args, flag);
  if (text === undefined || /^\d+([,x]\d+){0,2}$/.test(text)) return text?.split(/[,x]/).map(Number);
  throw new UsageError(`--${flag} takes one to three numbers, such as 16,16, not '${text}'`);
}

function withFlags(description: LaunchDescription, args: Arguments): LaunchDescription {
  return {
    ...description,
    kernel: valueOf(args, 'kernel') ?? description.kernel,
    groups: sizesOf(args, 'groups') ?? description.groups,
    groupSize: sizesOf(args, 'group-size') ?? description.groupSize,
    waveSize: countOf(args, 'wave-size') ?? description.waveSize,
    sharedMemory: countOf(args, 'shared-memory') ?? description.sharedMemory,
  };
}

/** An access that was inlined within one file is shown at its own line, as it is without optimisation. */
function reportOf(found: LaunchFinding, input: string): Finding {
  const finding = { ...toFinding(found, found.rule, input), count: found.count };
  // The note that follows the trace, if there is one, points at the inlined code.
  const inlined = finding.trace.at(found.trace?.length ?? 0);
  if (inlined === undefined || inlined.location?.file !== finding.location?.file) return finding;
  return { ...finding, ...inlined, message: finding.message, trace: finding.trace.slice(0, -1) };
}

/** The message of a wrong result already says how many values differ. */
const withoutRepeatedCount = (finding: Finding): Finding =>
  finding.rule === 'unexpected-result' ? { ...finding, count: 1 } : finding;

export async function launch(invocation: Invocation): Promise<number> {
  const { args } = invocation;
  const { launchFileSchema, launchRules, readLaunchFile } = await loadOptional(
    '@gpuir/ir-launch',
    invocation,
    'gpuir launch',
  );
  if (isSet(args, 'schema')) {
    writeJson(launchFileSchema());
    return 0;
  }
  if (args.operands.length !== 1) throw new UsageError('name one file to launch, or - for standard input');
  const [file] = args.operands;
  const name = valueOf(args, 'launch');
  const beside = (relative: string): string => path.resolve(path.dirname(name!), relative);
  const launchFile =
    name === undefined
      ? undefined
      : readLaunchFile(readBytes(name), { name, readFile: (each) => readBytes(beside(each)) });

  const bytes = readBytes(file);
  if (bytes.length === 0) throw new UsageError(`${nameOfInput(file)} is empty: did the compiler fail?`);
  const module = await readInput(file, args, bytes);
  const faults = verifyModule(module);
  writeMessage(describeDiagnostics(module.warnings));
  if (faults.length > 0) throw new IrError(faults);
  const result = await runLaunch(invocation, module, bytes, withFlags(launchFile?.description ?? {}, args));

  const format = valueOf(args, 'format') ?? 'text';
  const findings = result.findings.map((each) => reportOf(each, module.name));
  (format === 'text' ? writeResult : writeMessage)(result.output);
  if (format === 'text')
    writeMessage(
      findingsToText(findings.map(withoutRepeatedCount), { sourceLine: sourceLinesOf(file, bytes) }),
      STANDARD_OUTPUT,
    );
  if (format === 'json') writeJson(findingsToJson(findings));
  if (format === 'sarif') {
    const version = versionOf(await invocation.distribution());
    writeJson(findingsToSarif(findings, { rules: launchRules, version, warnings: result.notes, pathOf: localPathOf }));
  }
  for (const saved of launchFile?.savedFiles(result) ?? []) await writeSingleOutput(beside(saved.path), [saved.bytes]);
  writeMessage(describeDiagnostics(result.notes.map((message) => ({ severity: 'note', file: module.name, message }))));
  if (format === 'text')
    writeMessage(`gpuir: ${plural(result.workItems, 'work-item')}: ${plural(findings.length, 'finding')}\n`);
  return findings.length > 0 ? 1 : 0;
}
