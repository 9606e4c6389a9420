/**
 * Pointers no longer say what they point at. The types are changed as the module is copied, on the way down by
 * `pointers/typed-copy.ts`. This adds the casts that are then needed, or removes those that no longer are.
 */
import { poison, scalarTypeOf } from '@gpuir/ir-core';
import type { Conversion } from '../conversion.js';
import { renameIntrinsic } from '../intrinsics/calls.js';
import { nameForType } from '../intrinsics/names.js';
import { addCasts } from './operand-casts.js';

/** An overloaded intrinsic spells its pointers in its name. Several may now be one. */
function renameIntrinsics({ input, mapper }: Conversion): void {
  for (const original of input.functions()) {
    const fn = original.isIntrinsic ? mapper.lookup(original) : undefined;
    if (fn?.kind === 'function') renameIntrinsic(fn, nameForType(original, fn.functionType));
  }
}

/** Makes the copy valid with its new pointers, which every step relies on. */
export function finishPointers(conversion: Conversion): void {
  const { input, module } = conversion;
  if (module.dialect.opaquePointers && !input.dialect.opaquePointers) {
    conversion.replaceInstructions('bitcast', (cast) => {
      if (cast.value.type !== cast.type || scalarTypeOf(cast.type).kind !== 'pointer') return undefined;
      return cast.value === cast ? poison(cast.type) : cast.value;
    });
  } else if (input.dialect.opaquePointers && !module.dialect.opaquePointers) {
    for (const fn of module.functions()) addCasts(fn, input.dataLayout);
  }
  renameIntrinsics(conversion);
}
