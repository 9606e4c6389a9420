/** `gpuir opt`: stands in for LLVM's `opt`. This is the path of one file, which loads as little as it can. */
import { UsageError } from '@gpuir/pass-registry';
import type { Invocation } from '../command-line/command.js';
import { countOf, isSet, valueOf } from '../command-line/parse-arguments.js';
import { kindOfOperand } from '../files/operand-kind.js';
import { nameOfInput } from '../files/read-input.js';
import { isWorthSpooling, Spool } from '../files/spool.js';
import { writeSingleOutput } from '../files/write-output.js';
import { describeFailure } from '../terminal/messages.js';
import { writeMessage, writeResult } from '../terminal/standard-streams.js';
import { createOptTask } from './opt-task.js';

export async function opt(invocation: Invocation): Promise<number> {
  const { args } = invocation;
  const [file = '-', ...others] = args.operands;
  if (others.length > 0 || isSet(args, 'out-dir') || isSet(args, 'shard') || kindOfOperand(file) !== 'file') {
    return (await import('./opt-many.js')).optMany(invocation);
  }
  countOf(args, 'j');
  const destination = isSet(args, 'disable-output') ? '-' : (valueOf(args, 'o') ?? '-');
  if (destination === '') throw new UsageError("'-o' needs the name of a file");
  if (/\.(bc|dxil)$/i.test(destination)) {
    throw new UsageError(`cannot write '${destination}': gpuir writes only text, so give it a name that ends in .ll`);
  }
  // Opened by name, a standard output that is appended to a file would replace that file.
  const isStandardOutput = destination === '-' || destination === '/dev/stdout';
  const spool = !isStandardOutput && isWorthSpooling(file, destination) ? new Spool(destination) : undefined;
  const task = await createOptTask(invocation, spool);
  try {
    const { output, totals } = await task.run(file, writeMessage);
    if (isStandardOutput) writeResult(output);
    else await writeSingleOutput(destination, output);
    if (totals) writeMessage((await import('./opt-instruments.js')).describeTotals(totals, args));
    return 0;
  } catch (error) {
    writeMessage(describeFailure(error, nameOfInput(file)));
    return 1;
  } finally {
    spool?.close();
  }
}
