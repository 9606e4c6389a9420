import { type Diagnostic, type IrFunction, type Module, verifyFunction } from '@gpuir/ir-core';
import { verifyModuleHeader } from '@gpuir/ir-core/internal';

/** Verifies the parts of one module, skipping each that has not been edited since it was last found valid. */
export class Verification {
  private readonly functions = new Map<IrFunction, number>();
  private header = -1;

  constructor(private readonly module: Module) {}

  ofFunction(fn: IrFunction): Diagnostic[] {
    if (this.functions.get(fn) === fn.editCount) return [];
    this.functions.set(fn, fn.editCount);
    return verifyFunction(fn);
  }

  /** Everything but the bodies. */
  ofHeader(): Diagnostic[] {
    if (this.header === this.module._headerEditCount) return [];
    this.header = this.module._headerEditCount;
    return verifyModuleHeader(this.module);
  }

  ofModule(): Diagnostic[] {
    return [...this.ofHeader(), ...this.module.definitions().flatMap((fn) => this.ofFunction(fn))];
  }
}
