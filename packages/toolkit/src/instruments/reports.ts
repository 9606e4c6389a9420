/** Shows the results of `print<analysis>` steps. */
import type { Instrument } from '@gpuir/pass-registry';
import { analysisToText } from '../analyses/analysis-text.js';

/** Writes each result as `analysisToText` does. Without this instrument, a `print` step shows nothing. */
export function reportInstrument(write: (text: string) => void): Instrument {
  return {
    report({ step }, reports) {
      if (step.kind === 'print' && reports.length > 0) {
        write(`${analysisToText({ analysis: step.analysis.name, reports })}\n`);
      }
    },
  };
}
