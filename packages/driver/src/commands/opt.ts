/** `gpuir opt`: stands in for LLVM's `opt`. This is the path of one file, which loads as little as it can. */
import { UsageError } from '@gpuir/pass-registry';
import type { Invocation } from '../command-line/command.js';
import { countOf, isSet } from '../command-line/parse-arguments.js';
import { deliver, destinationOf } from '../files/module-output.js';
import { kindOfOperand } from '../files/operand-kind.js';
import { nameOfInput } from '../files/read-input.js';
import { isWorthSpooling, Spool } from '../files/spool.js';
import { describeFailure } from '../terminal/messages.js';
import { writeMessage } from '../terminal/standard-streams.js';
import { createOptTask } from './opt-task.js';

const MANY_FILES_FLAGS = ['out-dir', 'in-place', 'shard'];

export async function opt(invocation: Invocation): Promise<number> {
  const { args } = invocation;
  const [file = '-', ...others] = args.operands;
  if (others.length > 0 || MANY_FILES_FLAGS.some((flag) => isSet(args, flag)) || kindOfOperand(file) !== 'file') {
    return (await import('./opt-many.js')).optMany(invocation);
  }
  countOf(args, 'j');
  const destination = isSet(args, 'disable-output') ? undefined : destinationOf(args);
  const spool = destination !== undefined && isWorthSpooling(file, destination) ? new Spool(destination) : undefined;
  const task = await createOptTask(invocation, spool);
  try {
    const { passed, output, totals } = await task.run(file, writeMessage);
    if (output) await deliver(output.chunks, output.format, args);
    if (totals) writeMessage(await (await import('./opt-instruments.js')).describeTotals(totals, args));
    return passed ? 0 : 1;
  } catch (error) {
    writeMessage(describeFailure(error, nameOfInput(file)));
    return error instanceof UsageError ? 2 : 1;
  } finally {
    spool?.close();
  }
}
