/** What readers and the verifier report, and how it is shown. */

/** A place in a file. Lines and columns count from 1. */
export interface SourceLocation {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** One error, warning or note. Input that is not text has a `file` but no line. */
export interface Diagnostic extends Partial<SourceLocation> {
  readonly severity: 'error' | 'warning' | 'note';
  readonly message: string;
  /** The line of input, or the printed instruction when there is no such line. */
  readonly excerpt?: string;
}

/** Thrown for input that cannot be read, and for IR that is invalid. It never means a fault in gpuir. */
export class IrError extends Error {
  override readonly name = 'IrError';

  constructor(readonly diagnostics: readonly Diagnostic[]) {
    super(diagnostics.map(formatDiagnostic).join('\n'));
  }
}

const EXCERPT_WIDTH = 160;

/** Renders `file:line:column: error: message`, then the line and a caret under the column. */
export function formatDiagnostic(diagnostic: Diagnostic): string {
  const { file, line, column, severity, message, excerpt } = diagnostic;
  const place = [file, line, column].filter((part) => part !== undefined).join(':');
  const heading = `${place && `${place}: `}${severity}: ${harmless(message)}`;
  if (excerpt === undefined) return heading;
  const caret = (column ?? 1) - 1;
  const start = caret < EXCERPT_WIDTH ? 0 : caret - EXCERPT_WIDTH / 2;
  const end = start + EXCERPT_WIDTH;
  const lead = start > 0 ? '...' : '';
  const shown = lead + harmless(excerpt.slice(start, end)) + (end < excerpt.length ? '...' : '');
  if (column === undefined) return `${heading}\n${shown}`;
  return `${heading}\n${shown}\n${(lead + excerpt.slice(start, caret)).replace(/[^\t]/g, ' ')}^`;
}

/** Input may hold anything; a terminal must not be sent its control characters. */
function harmless(text: string): string {
  return text.replace(/[^\t\n -~\xa0-\uffff]/g, '\ufffd');
}
