/**
 * Shows findings as a compiler would: the fault, then the notes that lead to it, each with its line and a caret. All of
 * it comes from the input and may end up in a CI log, so no line may read as a command to the CI service.
 */
import { type Diagnostic, formatDiagnostic } from '@gpuir/ir-core';
import { type Location, oneLine } from '../places.js';
import type { Finding, FindingNote } from './finding.js';

/** How to show findings as text. */
export interface FindingsTextOptions {
  /** The text of the line at a location, unless the module embeds it. Where there is none, the instruction is shown. */
  sourceLine?(location: Location): string | undefined;
}

/** The findings, each followed by an empty line. */
export function findingsToText(findings: readonly Finding[], options: FindingsTextOptions = {}): string {
  return findings.map((finding) => findingToText(finding, options)).join('');
}

function findingToText(finding: Finding, options: FindingsTextOptions): string {
  const show = (severity: Diagnostic['severity'], note: FindingNote): string[] => {
    const { location } = note;
    // Debug info has column 0 when it knows only the line.
    const place = {
      file: oneLine(location?.file ?? finding.input),
      line: location?.line,
      column: location?.column || undefined,
    };
    const message = oneLine(note.message);
    const excerpt = note.excerpt ?? (location === null ? undefined : options.sourceLine?.(location));
    const shown = formatDiagnostic({ severity, message, ...place, excerpt });
    // The instruction has no line number and no column, so only its gutter is taken.
    return excerpt === undefined
      ? [shown, formatDiagnostic({ severity, message, excerpt: oneLine(note.ir) }).split('\n')[1]]
      : [shown];
  };
  const times = (finding.count ?? 1) > 1 ? ` (${finding.count} times)` : '';
  const lines = [
    ...headingOf(finding).map(defused),
    ...show('error', { ...finding, message: `${finding.message}${times} [${finding.rule}]` }),
    ...finding.trace.flatMap((note) => show('note', note)),
  ];
  return `${lines.join('\n')}\n\n`;
}

/** GitHub obeys a line that starts with `::`. It, Azure and TeamCity also obey `##word[` anywhere in one. */
function defused(line: string): string {
  return line.replace(/^\s*(?=::)/, './').replace(/##(?=\w*\[)/g, '# #');
}

function headingOf(finding: Finding): string[] {
  const { input, alsoIn = [] } = finding;
  const { kernel, function: fn } = finding.demangled ?? finding;
  const others =
    alsoIn.length === 0 ? '' : ` and ${alsoIn.length} other instantiation${alsoIn.length === 1 ? '' : 's'}`;
  const scopes = [fn !== null && fn !== kernel && `function '${fn}'`, kernel !== null && `kernel '${kernel}'${others}`];
  const scope = scopes.filter(Boolean).join(', called from ');
  return scope === '' ? [] : [oneLine(`${input && `${input}: `}In ${scope}:`)];
}
