/** What a reader leaves on a module besides IR. */
import type { Constant } from '../constants/constant.js';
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

/**
 * What instructions share whose lines differ only in their nodes, local values, variables and integers. Each such line is
 * just as the printer would write it. An instruction loses its shape when it is edited.
 */
export interface InstructionShape {
  /** The module's `_headerEditCount` when one of them was found valid by rules that look at nothing else; or -1. */
  validAt: number;
}

/** An initializer that a reader has found valid, and spelled as the printer would spell it, but has not built. */
export interface UnreadInitializer {
  /** Where its text is. */
  readonly start: number;
  readonly end: number;
  read(): Constant;
}
