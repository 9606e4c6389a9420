/** Adds up what passes count. */
import type { Instrument } from '@gpuir/pass-registry';

/** Adds each count to `totals`, under `pass - statistic`. */
export function statisticsInstrument(totals: Map<string, number>): Instrument {
  return {
    count({ step }, statistic, amount) {
      const key = `${step.name} - ${statistic}`;
      if (amount !== 0) totals.set(key, (totals.get(key) ?? 0) + amount);
    },
  };
}

/** A table of those totals, sorted by pass. */
export function formatStatistics(totals: ReadonlyMap<string, number>): string {
  const lines = [...totals.keys()].sort().map((key) => `${String(totals.get(key)).padStart(10)} ${key}\n`);
  return `=== Statistics Collected ===\n${lines.join('')}`;
}
