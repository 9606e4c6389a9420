/** The way out: writes a module as bitcode of its own dialect. */
import type { IrFunction, Module } from '@gpuir/ir-core';
import { ModuleWriter } from './module/module-writer.js';
import { asIrError, Unwritable } from './unwritable.js';

/**
 * The module as bitcode of its own dialect; of a range of releases, the oldest that can hold it. It does not verify.
 * It throws an `IrError` that names any construct that the dialect's bitcode has no record for.
 */
export function writeBitcode(module: Module): Uint8Array {
  const { oldest, newest } = module.dialect;
  for (let release = oldest; ;) {
    try {
      return new ModuleWriter(module, release).finish();
    } catch (error) {
      if (oldest === newest || !(error instanceof Unwritable) || error.since === undefined)
        throw asIrError(error, module);
      release = error.since;
    }
  }
}

/** Writes the same bytes as `writeBitcode`, but can take the bodies one at a time, so that each can be let go. */
export class BitcodeWriter {
  /** False if the dialect is a range of releases. Only the whole module then tells which to write. */
  readonly canStream: boolean;
  private readonly writer: ModuleWriter | undefined;

  constructor(private readonly module: Module) {
    const { oldest, newest } = module.dialect;
    this.canStream = oldest === newest;
    if (this.canStream) this.writer = new ModuleWriter(module, oldest);
  }

  /** Takes a definition as it is now. If `canStream`, its body is not looked at again. */
  addBody(fn: IrFunction): void {
    try {
      this.writer?.addBody(fn);
    } catch (error) {
      throw asIrError(error, this.module);
    }
  }

  /** Takes the bodies that are left and all the rest, and returns the file. Call it once. */
  finish(): Uint8Array {
    try {
      return this.writer?.finish() ?? writeBitcode(this.module);
    } catch (error) {
      throw asIrError(error, this.module);
    }
  }
}
