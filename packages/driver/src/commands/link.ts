/** `gpuir link`: reads the files, joins them and writes the result. */
import { type Diagnostic, IrError, type Module } from '@gpuir/ir-core';
import { UsageError } from '@gpuir/pass-registry';
import type { LinkOptions } from '@gpuir/ir-tools';
import type { Invocation } from '../command-line/command.js';
import { isSet } from '../command-line/parse-arguments.js';
import { emitModule, inputFormatOf, type OutputFormat, outputFormatOf } from '../files/module-output.js';
import { nameOfInput, readBytes, readInput } from '../files/read-input.js';
import { loadProject } from '../plugins/load-project.js';
import { loadOptional } from '../plugins/optional-packages.js';
import { describeDiagnostics } from '../terminal/messages.js';
import { writeMessage } from '../terminal/standard-streams.js';

export async function link(invocation: Invocation): Promise<number> {
  const { args } = invocation;
  if (args.operands.length === 0) throw new UsageError('name the files to link, or - for standard input');
  if (args.operands.filter((file) => file === '-').length > 1)
    throw new UsageError('standard input can be read only once');
  const { linkModules, needsConversion } = await loadOptional('@gpuir/ir-tools', invocation, 'gpuir link');

  const modules: Module[] = [];
  let format: OutputFormat | undefined;
  // `--from` states the dialect of the result, so it is for the first file: the others may be of any.
  const laterArguments = { ...args, flags: args.flags.filter(([name]) => name !== 'from') };
  for (const file of args.operands) {
    const bytes = readBytes(file);
    // A compiler that failed may leave an empty file, which would be a valid module.
    if (bytes.length === 0)
      throw new IrError([{ severity: 'error', file: nameOfInput(file), message: 'the input is empty' }]);
    modules.push(await readInput(file, format === undefined ? args : laterArguments, bytes));
    format ??= inputFormatOf(bytes);
  }

  const converts = needsConversion(modules);
  const { registry } = await loadProject(invocation, converts || outputFormatOf(args, format!) === 'container');
  const warnings: Diagnostic[] = [];
  let convert: LinkOptions['convert'];
  if (converts) {
    const { convertModule } = await loadOptional('@gpuir/ir-conversion', invocation, 'linking modules of two dialects');
    convert = (module, dialect) =>
      convertModule(module, dialect, {
        registry,
        remark: ({ message, isLoss }) => isLoss && warnings.push({ severity: 'warning', file: module.name, message }),
      });
  }
  const linked = linkModules(modules, {
    onlyNeeded: isSet(args, 'only-needed'),
    internalize: isSet(args, 'internalize'),
    convert,
    warn: (warning) => warnings.push(warning),
  });
  writeMessage(describeDiagnostics([...modules.flatMap((module) => module.warnings), ...warnings, ...linked.warnings]));
  await emitModule(linked, args, registry, format!);
  return 0;
}
