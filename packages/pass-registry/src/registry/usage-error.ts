/** Thrown for a pipeline, an option or a plugin that is wrong in itself, whatever the input. */
export class UsageError extends Error {
  override readonly name = 'UsageError';

  constructor(
    message: string,
    /** Set when the fault is a name that no loaded plugin declares, so that a caller can suggest others. */
    readonly unknown?: { readonly kind: 'pass' | 'analysis'; readonly name: string },
  ) {
    super(message);
  }
}
