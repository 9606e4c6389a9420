/** Words failures and counts. No failure shows a stack trace unless GPUIR_DEBUG is set. */
import { type Diagnostic, formatDiagnostic, IrError } from '@gpuir/ir-core';
import { PassError, UsageError } from '@gpuir/pass-registry';
import { throwSiteOf } from './throw-site.js';

const MOST_DIAGNOSTICS = 20;

/** `1 file`, `2 files`. */
export function plural(count: number, noun: string): string {
  // `toLocaleString` would load locale data, which takes 20 ms.
  return `${String(count).replace(/\B(?=(?:\d{3})+$)/g, ',')} ${noun}${count === 1 ? '' : 's'}`;
}

/** The first few, and a count of the rest. */
export function describeDiagnostics(diagnostics: readonly Diagnostic[]): string {
  const shown = diagnostics.slice(0, MOST_DIAGNOSTICS).map((diagnostic) => `${formatDiagnostic(diagnostic)}\n`);
  const rest = diagnostics.length - shown.length;
  return shown.join('') + (rest > 0 ? `note: ${plural(rest, `more ${diagnostics[0].severity}`)} not shown\n` : '');
}

/** What to tell the user of anything thrown. `file` is the input that was being worked on, if any. */
export function describeFailure(error: unknown, file = 'gpuir'): string {
  if (error instanceof IrError) return describeDiagnostics(error.diagnostics);
  const say = (message: string): string => describeDiagnostics([{ severity: 'error', file, message }]);
  if (error instanceof UsageError) return say(error.message) + describeCause(error.cause);
  if (!(error instanceof PassError)) return say(`internal error: ${messageOf(error)}`) + describeCause(error);
  // Its message is the summary, then every diagnostic.
  const summary = error.diagnostics.length > 0 ? error.message.split('\n', 1)[0] : error.message;
  return say(summary) + describeDiagnostics(error.diagnostics) + describeCause(error.cause);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

function describeCause(cause: unknown): string {
  if (!(cause instanceof Error)) return '';
  if (process.env.GPUIR_DEBUG) return `${cause.stack}\n`;
  const site = throwSiteOf(cause);
  if (site === undefined) return 'note: set GPUIR_DEBUG=1 to see where this was thrown\n';
  return `note: set GPUIR_DEBUG=1 for the whole stack; this was thrown from ${site}\n`;
}
