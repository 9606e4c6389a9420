/** Shows findings as a compiler would: the fault, then the notes that lead to it, each with its line and a caret. */
import { type Diagnostic, formatDiagnostic } from '@gpuir/ir-core';
import { type Location, oneLine } from '../places.js';
import type { Finding, FindingNote } from './lint-module.js';

/** How to show findings as text. */
export interface FindingsTextOptions {
  /** The text of the line at a location. Where there is none, the instruction is shown instead. */
  sourceLine?(location: Location): string | undefined;
}

/** The findings, each followed by an empty line. */
export function findingsToText(findings: readonly Finding[], options: FindingsTextOptions = {}): string {
  return findings.map((finding) => findingToText(finding, options)).join('');
}

function findingToText(finding: Finding, options: FindingsTextOptions): string {
  const show = (severity: Diagnostic['severity'], { message, location, ir }: FindingNote): string => {
    const file = oneLine(location?.file ?? finding.input);
    // Debug info has column 0 when it knows only the line.
    const place = { file, line: location?.line, column: location?.column || undefined };
    const excerpt = location === null ? undefined : options.sourceLine?.(location);
    const shown = formatDiagnostic({ severity, message, ...place, excerpt });
    return excerpt === undefined ? `${shown}\n  ${ir}` : shown;
  };
  const lines = [
    ...headingOf(finding),
    show('error', { ...finding, message: `${finding.message} [${finding.rule}]` }),
    ...finding.trace.map((note) => show('note', note)),
  ];
  return `${lines.join('\n')}\n\n`;
}

function headingOf({ input, kernel, function: fn }: Finding): string[] {
  const scopes = [fn !== null && fn !== kernel && `function '${fn}'`, kernel !== null && `kernel '${kernel}'`];
  const scope = scopes.filter(Boolean).join(', called from ');
  return scope === '' ? [] : [oneLine(`${input && `${input}: `}In ${scope}:`)];
}
