/** Shows an analysis result as the IR, with a comment on each line. */
import { printFunction, printName } from '@gpuir/ir-core';
import type { FunctionReport } from '@gpuir/pass-registry';
import { oneLine } from '../places.js';
import type { AnalysisResult } from './analyze-module.js';

/** Each function under a heading, with what the analysis says of its arguments, blocks and instructions. */
export function analysisToText({ analysis, reports }: AnalysisResult): string {
  return reports.map((report) => reportToText(analysis, report)).join('\n');
}

/** `pocl-vua of @helper (kernel k)`. A field that is a list or a record is left to the summary. */
export function titleOf(analysis: string, report: FunctionReport): string {
  const fields = Object.entries(report.fields ?? {}).filter(([, value]) => typeof value !== 'object');
  const details = fields.map(([name, value]) => `${name} ${value}`).join(', ');
  return `${analysis} of ${printName(report.fn)}${details && ` (${details})`}`;
}

function reportToText(analysis: string, report: FunctionReport): string {
  const ofArguments = report.fn.arguments.flatMap((argument) => {
    const comment = report.value?.(argument)?.comment;
    return comment === undefined ? [] : [`${printName(argument)}: ${comment}`];
  });
  const heading = [titleOf(analysis, report), ...(report.summary ?? []), ...ofArguments];
  const body = printFunction(report.fn, {
    comment(item) {
      if (item.kind === 'function') return undefined;
      const comment = (item.kind === 'block' ? report.block?.(item) : report.value?.(item))?.comment;
      return comment && oneLine(comment);
    },
  });
  return heading.map((line) => `; ${oneLine(line)}\n`).join('') + body;
}
