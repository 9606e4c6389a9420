/** Why a run stopped. */
import { type Diagnostic, inputLocationOf, type Instruction, printInstruction } from '@gpuir/ir-core';

/** Thrown when a run cannot go on. It never means a fault in gpuir. */
export class ExecutionError extends Error {
  override readonly name = 'ExecutionError';

  constructor(
    /** `trap` is the program's own doing: `abort`, a failed `assert` or `llvm.trap`. */
    readonly kind: 'undefined-behavior' | 'unsupported' | 'limit' | 'trap',
    readonly reason: string,
    readonly instruction: Instruction | undefined = undefined,
    /** The innermost functions that were running, by their printed names, from the inside out. */
    readonly callStack: readonly string[] = [],
  ) {
    super(kind === 'undefined-behavior' ? `undefined behavior: ${reason}` : reason);
  }

  /** The message, with the instruction and its place in the input, for `formatDiagnostic`. */
  get diagnostic(): Diagnostic {
    const { instruction, message } = this;
    if (instruction === undefined || instruction.isErased) return { severity: 'error', message };
    const location = inputLocationOf(instruction);
    const excerpt = ' '.repeat((location?.column ?? 3) - 1) + printInstruction(instruction);
    return { severity: 'error', message, file: instruction.function.module.name || undefined, ...location, excerpt };
  }
}

export function undefinedBehavior(reason: string): never {
  throw new ExecutionError('undefined-behavior', reason);
}

export function unsupported(reason: string): never {
  throw new ExecutionError('unsupported', reason);
}
