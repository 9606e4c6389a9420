/** What a reader leaves on a module besides IR. */
import type { IrFunction } from '../globals/function.js';
import type { Value } from '../values/value.js';

/** Reads function bodies on first use. */
export interface BodyReader {
  /** Fills in the blocks of `fn` with `_linkBlock` and `_append`. Throws an `IrError` for bad input. */
  readBody(fn: IrFunction): void;
  /** Whether a function's metadata attachments arrive with its body, as in bitcode. */
  readonly holdsAttachments?: boolean;
}

/** A `uselistorder` directive. It is kept for printing, and has no effect on our own use lists. */
export interface UseListOrder {
  readonly value: Value;
  readonly indices: readonly number[];
}
