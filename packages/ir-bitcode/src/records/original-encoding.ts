/**
 * What a bitcode file holds that its module does not: choices of its writer that have no meaning. The reader notes
 * them, so that the writer can make the same bytes again. Drivers have only ever met DXC's.
 */
import type { IrFunction, Module, Value } from '@gpuir/ir-core';

/** A record of a use-list block. It names a value by its number. */
export interface UseListRecord {
  readonly code: number;
  readonly fields: readonly number[];
}

export class OriginalEncoding {
  /** The kinds of metadata by their numbers, unused ones included. */
  readonly metadataKinds = new Map<number, string>();
  // The rest is noted for LLVM 3.7 only.
  /** The field of an instruction that is `fast`, where not all its bits were set. */
  readonly fastMathFields = new WeakMap<object, number>();
  /** The constants of the module and of each body, in order. */
  readonly constants = new Map<Module | IrFunction, readonly Value[]>();
  readonly useLists = new Map<Module | IrFunction, readonly UseListRecord[]>();
  /** The last two hold while the module's `editCount` is this. */
  editCount = 0;
}

export const originalEncodings = new WeakMap<Module, OriginalEncoding>();
