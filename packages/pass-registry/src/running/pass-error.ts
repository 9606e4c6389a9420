import { type Diagnostic, formatDiagnostic, IrError } from '@gpuir/ir-core';

/** Thrown when a pass, an analysis or a lint rule throws, or a pass leaves invalid IR: a fault in a plugin. */
export class PassError extends Error {
  override readonly name = 'PassError';

  constructor(
    /** Names the plugin, the pass and the function. */
    summary: string,
    /** What the verifier found, if invalid IR is the fault. Otherwise `cause` is what was thrown. */
    readonly diagnostics: readonly Diagnostic[] = [],
    options?: ErrorOptions,
  ) {
    super([summary, ...diagnostics.map(formatDiagnostic)].join('\n'), options);
  }
}

/**
 * Runs a plugin's code, and turns what it throws into a `PassError` that starts with `culprit()`. An `IrError` is how
 * a plugin refuses its input, which is no fault of its own.
 */
export function blaming<T>(culprit: () => string, action: () => T): T {
  try {
    return action();
  } catch (cause) {
    if (cause instanceof IrError) throw cause;
    throw new PassError(`${culprit()}: ${cause instanceof Error ? cause.message : String(cause)}`, [], { cause });
  }
}
