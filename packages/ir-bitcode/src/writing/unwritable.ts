/** Errors for what bitcode of a release cannot hold. They arise deep in the writer, which adds the place on the way out. */
import {
  type Diagnostic,
  type GlobalValue,
  type Instruction,
  IrError,
  type Module,
  printInstruction,
  printName,
} from '@gpuir/ir-core';

export class Unwritable extends Error {
  /** Set once the place is known. */
  diagnostic: Diagnostic | undefined = undefined;

  constructor(
    message: string,
    /** The first release that could hold it, if a later one can. */
    readonly since?: number,
  ) {
    super(message);
  }
}

/** Where something stands. It does not hold on to a body. */
export interface Place {
  readonly owner: GlobalValue | undefined;
  /** The byte offset of its text, or -1. */
  readonly position: number;
}

/** Gives `error` a place, if it is an `Unwritable` that has none. Returns it, to be thrown on. */
export function placed(error: unknown, module: Module, { owner, position }: Place, instruction?: Instruction): unknown {
  if (!(error instanceof Unwritable) || error.diagnostic !== undefined) return error;
  const message = `cannot write bitcode: ${error.message}`;
  const isAsRead = owner?.kind !== 'function' || owner.editCount === 0;
  error.diagnostic =
    module._source !== undefined && position >= 0 && isAsRead
      ? module._source.diagnose('error', message, position)
      : {
          severity: 'error',
          message: owner === undefined ? message : `in ${printName(owner)}: ${message}`,
          ...(module.name !== '' && { file: module.name }),
          ...(instruction !== undefined && { excerpt: `  ${printInstruction(instruction)}` }),
        };
  return error;
}

/** The error that users are to see. */
export function asIrError(error: unknown, module: Module): unknown {
  placed(error, module, { owner: undefined, position: -1 });
  return error instanceof Unwritable ? new IrError([error.diagnostic!]) : error;
}
