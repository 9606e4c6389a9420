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
import { type Arguments, isSet, valueOf } from '../command-line/parse-arguments.js';
import type { Project } from '../plugins/load-project.js';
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

export async function createWatcher(args: Arguments, { registry }: Project): Promise<Watcher> {
  const dumps = dumpOptionsOf(args);
  const remarks = { applied: patternOf(args, 'pass-remarks'), missed: patternOf(args, 'pass-remarks-missed') };
  const interpreter = isSet(args, 'validate') ? await import('@gpuir/ir-interpreter') : undefined;
  return (log) => {
    const totals: Totals = { timings: new Map(), statistics: new Map() };
    const validator = interpreter && new interpreter.Validator({ registry });
    // The last wraps a pass most tightly: a wrong pass is dumped before it is caught, and only the pass is timed.
    const instruments = [
      validator,
      reportInstrument(log),
      (dumps.before || dumps.after) && dumpInstrument(log, dumps),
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

function dumpOptionsOf(args: Arguments): DumpOptions {
  const changed = valueOf(args, 'print-changed');
  const afterChanges = changed === undefined ? undefined : changed === 'diff' ? 'diff' : 'changed';
  return { before: isSet(args, 'print-before-all'), after: isSet(args, 'print-after-all') ? 'all' : afterChanges };
}

function patternOf(args: Arguments, flag: string): RegExp | undefined {
  const source = valueOf(args, flag);
  try {
    return source === undefined ? undefined : new RegExp(source);
  } catch (error) {
    throw new UsageError(`'${source}' is not a value for '-${flag}': ${messageOf(error)}`);
  }
}
