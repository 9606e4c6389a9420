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

const GUTTER_WIDTH = 5;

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
    const [heading, ...quoted] = formatDiagnostic({ severity, message, ...place, excerpt }).split('\n');
    if (excerpt === undefined) return [heading, withGutter('', oneLine(note.ir))];
    return [heading, ...quoted];
  };
  const times = (finding.count ?? 1) > 1 ? ` (${finding.count} times)` : '';
  const lines = [
    ...headingOf(finding),
    ...show('error', { ...finding, message: `${finding.message}${times} [${finding.rule}]` }),
    ...finding.trace.flatMap((note) => show('note', note)),
  ];
  return `${lines.map(defused).join('\n')}\n\n`;
}

function withGutter(number: string, line: string): string {
  return `${number.padStart(GUTTER_WIDTH)} | ${line}`;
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
