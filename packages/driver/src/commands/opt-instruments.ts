/** The instruments that the flags of `gpuir opt` ask for, and the tables that end the run. */
import type { ValidationTally, Validator } from '@gpuir/ir-interpreter';
import { type Instrument, UsageError } from '@gpuir/pass-registry';
import {
  dumpInstrument,
  type DumpOptions,
  formatStatistics,
  formatTimings,
  remarkInstrument,
  reportInstrument,
  statisticsInstrument,
  timingInstrument,
} from '@gpuir/toolkit';
import type { Invocation } from '../command-line/command.js';
import { type Arguments, isSet, valueOf, valuesOf } from '../command-line/parse-arguments.js';
import type { Project } from '../plugins/load-project.js';
import { findOptional } from '../plugins/optional-packages.js';
import { withAdvice } from '../plugins/unknown-names.js';
import { describeDiagnostics, messageOf } from '../terminal/messages.js';

/** Sums for one file or for all, as plain data. */
export interface Totals {
  readonly timings: Map<string, number>;
  readonly statistics: Map<string, number>;
  /** One for each file that was validated. */
  readonly tallies: ValidationTally[];
}

/** The instruments for one file. */
interface Watcher {
  readonly instruments: readonly Instrument[];
  /** Those of them that do not look at the IR. */
  readonly listeners: readonly Instrument[];
  readonly validator: Validator | undefined;
  /** Says what validation covered, and whether that is enough. */
  finish(file: string): { readonly passed: boolean; readonly totals: Totals };
}

export async function createWatcher(
  invocation: Invocation,
  project: Project,
): Promise<(log: (text: string) => void) => Watcher> {
  const { args } = invocation;
  const dumps = await dumpOptionsOf(invocation, project);
  const remarks = { applied: patternOf(args, 'pass-remarks'), missed: patternOf(args, 'pass-remarks-missed') };
  const interpreter = isSet(args, 'validate') ? await import('@gpuir/ir-interpreter') : undefined;
  return (log) => {
    const totals: Totals = { timings: new Map(), statistics: new Map(), tallies: [] };
    const validator = interpreter && new interpreter.Validator({ registry: project.registry });
    const listeners = [
      (remarks.applied || remarks.missed) && remarkInstrument(log, remarks),
      isSet(args, 'stats') && statisticsInstrument(totals.statistics),
      isSet(args, 'time-passes') && timingInstrument(totals.timings),
    ].filter((each) => !!each);
    // The last wraps a pass most tightly: a wrong pass is dumped before it is caught, and only the pass is timed.
    const instruments = [validator, reportInstrument(log), dumps && dumpInstrument(log, dumps), ...listeners];
    return {
      instruments: instruments.filter((each) => !!each),
      listeners,
      validator,
      finish(file) {
        if (interpreter === undefined || validator === undefined) return { passed: true, totals };
        for (const line of validator.summary()) log(`${file}: ${line}\n`);
        totals.tallies.push(validator.tally);
        const message = interpreter.validationFailure(validator.tally, { strict: isSet(args, 'strict') });
        if (message !== undefined) log(describeDiagnostics([{ severity: 'error', file, message }]));
        return { passed: message === undefined, totals };
      },
    };
  };
}

export async function describeTotals({ statistics, timings, tallies }: Totals, args: Arguments): Promise<string> {
  let text = isSet(args, 'stats') ? formatStatistics(statistics) : '';
  if (isSet(args, 'time-passes')) text += formatTimings(timings);
  if (tallies.length < 2) return text;
  const { addTallies, describeTally } = await import('@gpuir/ir-interpreter');
  return (
    text +
    describeTally(addTallies(tallies))
      .map((line) => `gpuir: ${line}\n`)
      .join('')
  );
}

async function dumpOptionsOf(invocation: Invocation, project: Project): Promise<DumpOptions | undefined> {
  const { args } = invocation;
  if (!args.flags.some(([name]) => name.startsWith('print-'))) return undefined;
  const changed = valueOf(args, 'print-changed');
  const afterChanges = changed === undefined ? undefined : changed === 'diff' ? 'diff' : 'changed';
  const functions = listOf(args, 'filter-print-funcs');
  const tools = changed === 'diff' ? await findOptional('@gpuir/ir-tools', invocation) : undefined;
  return {
    compare: tools && ((before, after) => tools.formatDiff(tools.diffPrinted(before, after))),
    before: isSet(args, 'print-before-all'),
    after: isSet(args, 'print-after-all') ? 'all' : afterChanges,
    beforePasses: await passNamesOf(listOf(args, 'print-before'), project),
    afterPasses: await passNamesOf(listOf(args, 'print-after'), project),
    functions: functions.length === 0 || functions.includes('*') ? undefined : functions,
  };
}

function listOf(args: Arguments, flag: string): string[] {
  return valuesOf(args, flag).flatMap((value) => value.split(',').filter((item) => item !== ''));
}

/** The names under which those passes run, whichever alias was given. */
async function passNamesOf(names: readonly string[], project: Project): Promise<string[]> {
  const name = names.find((each) => !project.registry.findPass(each));
  if (name === undefined) return names.map((each) => project.registry.findPass(each)!.name);
  throw await withAdvice(
    new UsageError(`cannot show the IR at the unknown pass '${name}'`, { kind: 'pass', name }),
    project,
  );
}

function patternOf(args: Arguments, flag: string): RegExp | undefined {
  const source = valueOf(args, flag);
  try {
    return source === undefined ? undefined : new RegExp(source);
  } catch (error) {
    throw new UsageError(`'${source}' is not a value for '-${flag}': ${messageOf(error)}`);
  }
}
