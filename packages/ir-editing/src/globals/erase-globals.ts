/** Erases globals that may name each other, as dead functions do. */
import { type GlobalValue, poison } from '@gpuir/ir-core';

/**
 * Whatever else still names one of them names `poison` afterwards. The metadata, attributes and types that only
 * they needed are still printed until `Module.dropUnreferenced` is called.
 */
export function eraseGlobals(globals: readonly GlobalValue[]): void {
  // Bodies go first, so that no constant is rebuilt for the sake of code that is about to go.
  for (const global of globals) {
    if (global.kind === 'function') global.eraseBlocks(global.blocks());
    else if (global.kind === 'variable') global.setInitializer(undefined);
  }
  for (const global of globals) global.replaceAllUsesWith(poison(global.type));
  for (const global of globals) global.erase();
}
