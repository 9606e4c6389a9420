/** Measures how long each step of a pipeline takes. */
import type { Instrument } from '@gpuir/pass-registry';

/** Adds each step's milliseconds to `totals`, under its name. List it last, so that it times no other instrument. */
export function timingInstrument(totals: Map<string, number>): Instrument {
  let start = 0;
  return {
    beforeStep() {
      start = performance.now();
    },
    afterStep({ step }) {
      totals.set(step.name, (totals.get(step.name) ?? 0) + performance.now() - start);
    },
  };
}

/** A table of those totals, slowest first. */
export function formatTimings(totals: ReadonlyMap<string, number>): string {
  const rows = [...totals].sort(([, a], [, b]) => b - a);
  const sum = rows.reduce((soFar, [, milliseconds]) => soFar + milliseconds, 0);
  const line = (name: string, milliseconds: number): string => {
    const share = sum === 0 ? 0 : (100 * milliseconds) / sum;
    return `${milliseconds.toFixed(2).padStart(10)} ms ${share.toFixed(1).padStart(6)}%  ${name}\n`;
  };
  return `=== Pass execution timing report ===\n${rows.map((row) => line(...row)).join('')}${line('Total', sum)}`;
}
