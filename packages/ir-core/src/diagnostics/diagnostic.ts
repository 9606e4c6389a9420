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
const GUTTER_WIDTH = 5;

/**
 * Renders `file:line:column: error: message`, then the line and a caret under the column. The line has a gutter, as
 * clang's do, so that no input can pass for a command to a CI service that reads the log.
 */
export function formatDiagnostic(diagnostic: Diagnostic): string {
  const { file, line, column, severity, message, excerpt } = diagnostic;
  const place = [file, line, column].filter((part) => part !== undefined).join(':');
  const heading = `${place && `${place}: `}${severity}: ${message}`;
  if (excerpt === undefined) return harmless(heading);
  const caret = (column ?? 1) - 1;
  const start = caret < EXCERPT_WIDTH ? 0 : caret - EXCERPT_WIDTH / 2;
  const end = start + EXCERPT_WIDTH;
  const lead = start > 0 ? '...' : '';
  const quoted = (lead + excerpt.slice(start, end) + (end < excerpt.length ? '...' : '')).split('\n');
  if (column !== undefined) quoted.push(`${(lead + excerpt.slice(start, caret)).replace(/[^\t]/g, ' ')}^`);
  const number = String(line ?? '').padStart(GUTTER_WIDTH);
  const guttered = quoted.map((text, i) => `${i === 0 ? number : ' '.repeat(number.length)} | ${text}`);
  return harmless([heading, ...guttered].join('\n'));
}

/**
 * Input may hold anything. A terminal must not be sent its control characters; GitHub obeys a line that starts with
 * `::`; and it, Azure and TeamCity obey `##word[` anywhere in a line.
 */
function harmless(text: string): string {
  return text
    .replace(/[^\t\n -~\xa0-\uffff]/g, '\ufffd')
    .replace(/^[^\S\n]*(?=::)/gm, './')
    .replace(/##(?=\w*\[)/g, '# #');
}
