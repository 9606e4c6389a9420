/** Analyses and lint rules may assume valid IR, so the toolkit verifies before it runs them. */
import { IrError, type Module, verifyModule } from '@gpuir/ir-core';

/** Throws an `IrError` that lists every fault of the module, if it has any. */
export function requireValid(module: Module): void {
  const faults = verifyModule(module);
  if (faults.length > 0) throw new IrError(faults);
}
