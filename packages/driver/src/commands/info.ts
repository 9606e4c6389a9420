/** `gpuir info`: says what each file is. A file that cannot be read is reported, and the others still are. */
import { IrError } from '@gpuir/ir-core';
import { UsageError } from '@gpuir/pass-registry';
import { describeModule, infoToJson, infoToText } from '@gpuir/toolkit';
import type { Invocation } from '../command-line/command.js';
import { valueOf } from '../command-line/parse-arguments.js';
import { findAllInputs } from '../files/find-inputs.js';
import { kindOfOperand } from '../files/operand-kind.js';
import { nameOfInput, readBytes, readInput } from '../files/read-input.js';
import { loadProject } from '../plugins/load-project.js';
import { describeDiagnostics, describeFailure } from '../terminal/messages.js';
import { writeJson, writeMessage, writeResult } from '../terminal/standard-streams.js';

export async function info(invocation: Invocation): Promise<number> {
  const { args } = invocation;
  if (args.operands.length === 0)
    throw new UsageError('name the files or folders to describe, or - for standard input');
  const isJson = valueOf(args, 'format') === 'json';
  const { registry } = await loadProject(invocation);
  const entries: unknown[] = [];
  let [described, failed] = [0, 0];
  for (const { file, refusal } of await findAllInputs(args)) {
    const refuse = (message: string): IrError => new IrError([{ severity: 'error', file: nameOfInput(file), message }]);
    try {
      if (refusal) throw refuse(refusal);
      const bytes = readBytes(file);
      if (bytes.length === 0) throw refuse('the input is empty');
      const module = await readInput(file, args, bytes);
      const result = describeModule(module, registry);
      writeMessage(describeDiagnostics(module.warnings));
      if (isJson) entries.push(infoToJson(result));
      else writeResult(`${described > 0 ? '\n' : ''}${infoToText(result)}`);
      described++;
    } catch (error) {
      if (error instanceof UsageError) throw error;
      const message = describeFailure(error, nameOfInput(file));
      writeMessage(message);
      entries.push({ file: nameOfInput(file), error: message.trimEnd() });
      failed++;
    }
  }
  // The operands decide the shape, not the number of files found, so that a script can rely on it.
  const isOneFile = args.operands.length === 1 && kindOfOperand(args.operands[0]) === 'file';
  if (isJson && !isOneFile) writeJson(entries);
  else if (isJson && failed === 0) writeJson(entries[0]);
  return failed > 0 ? 1 : 0;
}
