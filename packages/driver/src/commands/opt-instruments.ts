/** The instruments that the flags of `gpuir opt` ask for, and the tables that end the run. */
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
import { type Arguments, isSet, valueOf, valuesOf } from '../command-line/parse-arguments.js';
import type { Project } from '../plugins/load-project.js';
import { withAdvice } from '../plugins/unknown-names.js';
import { messageOf } from '../terminal/messages.js';

/** Sums by name, for one file or for all. */
export type Totals = Readonly<Record<'timings' | 'statistics', Map<string, number>>>;

/** Makes the instruments for one file. */
type Watcher = (log: (text: string) => void) => {
  readonly instruments: readonly Instrument[];
  readonly totals: Totals;
  /** What to say once the file has passed. */
  summary(): readonly string[];
};

export async function createWatcher(args: Arguments, project: Project): Promise<Watcher> {
  const { registry } = project;
  const dumps = await dumpOptionsOf(args, project);
  const remarks = { applied: patternOf(args, 'pass-remarks'), missed: patternOf(args, 'pass-remarks-missed') };
  const interpreter = isSet(args, 'validate') ? await import('@gpuir/ir-interpreter') : undefined;
  return (log) => {
    const totals: Totals = { timings: new Map(), statistics: new Map() };
    const validator = interpreter && new interpreter.Validator({ registry });
    // The last wraps a pass most tightly: a wrong pass is dumped before it is caught, and only the pass is timed.
    const instruments = [
      validator,
      reportInstrument(log),
      dumps && dumpInstrument(log, dumps),
      (remarks.applied || remarks.missed) && remarkInstrument(log, remarks),
      isSet(args, 'stats') && statisticsInstrument(totals.statistics),
      isSet(args, 'time-passes') && timingInstrument(totals.timings),
    ];
    return { instruments: instruments.filter((each) => !!each), totals, summary: () => validator?.summary() ?? [] };
  };
}

export function describeTotals(totals: Totals, args: Arguments): string {
  const statistics = isSet(args, 'stats') ? formatStatistics(totals.statistics) : '';
  return statistics + (isSet(args, 'time-passes') ? formatTimings(totals.timings) : '');
}

async function dumpOptionsOf(args: Arguments, project: Project): Promise<DumpOptions | undefined> {
  if (!args.flags.some(([name]) => name.startsWith('print-'))) return undefined;
  const changed = valueOf(args, 'print-changed');
  const afterChanges = changed === undefined ? undefined : changed === 'diff' ? 'diff' : 'changed';
  const functions = listOf(args, 'filter-print-funcs');
  return {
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
