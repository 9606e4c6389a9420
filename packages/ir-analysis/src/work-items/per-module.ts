/** A model is asked about every call and kernel, so what it has to search a module for is kept between questions. */
import type { Module } from '@gpuir/ir-core';

/** `compute`, remembered for each module until that is edited. */
export function perModule<Result>(compute: (module: Module) => Result): (module: Module) => Result {
  const results = new WeakMap<Module, { readonly editCount: number; readonly result: Result }>();
  return (module) => {
    const { editCount } = module;
    if (results.get(module)?.editCount !== editCount) results.set(module, { editCount, result: compute(module) });
    return results.get(module)!.result;
  };
}
