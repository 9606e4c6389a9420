/**
 * `llvm.experimental.noalias.scope.decl` says where a scope starts anew. Without it, a scope that starts in a loop
 * would be taken to span iterations, so the promises of such a function go too.
 */
import type { IrFunction } from '@gpuir/ir-core';
import type { ConversionStep } from '../step.js';

export const scopeDeclarations: ConversionStep = {
  release: 12,
  down(conversion) {
    const functions = new Set<IrFunction>();
    conversion.replaceCalls('experimental.noalias.scope.decl', (call) => {
      conversion.dropHint('llvm.experimental.noalias.scope.decl', call.function);
      functions.add(call.function);
      return null;
    });
    // Inlining may put even a function's entry into a loop.
    for (const fn of functions) {
      for (const instruction of fn.instructions())
        for (const kind of ['alias.scope', 'noalias']) instruction.setMetadata(kind, undefined);
    }
  },
};
