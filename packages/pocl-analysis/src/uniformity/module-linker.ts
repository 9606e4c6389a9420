/** Links every function that a kernel may reach, callees before their callers. */
import { type IrFunction, isCallSite } from '@gpuir/ir-core';
import { FunctionFacts } from './function-facts.js';
import { FunctionLinker } from './function-linker.js';
import type { Setting } from './setting.js';

/** The facts of each kernel. */
export function linkKernels(setting: Setting): FunctionFacts[] {
  const all = new Map<IrFunction, FunctionFacts>();
  const factsOf = (fn: IrFunction): FunctionFacts => all.get(fn)!;
  const stack: { readonly fn: IrFunction; readonly callees: IrFunction[] }[] = [];
  const enter = (fn: IrFunction): void => {
    if (all.has(fn)) return;
    all.set(fn, new FunctionFacts(fn));
    stack.push({
      fn,
      callees: fn
        .instructions()
        .filter(isCallSite)
        .flatMap((call) => setting.targetsOf(call)),
    });
  };
  for (const kernel of setting.kernels) {
    enter(kernel);
    while (stack.length > 0) {
      const callee = stack.at(-1)!.callees.pop();
      if (callee !== undefined) enter(callee);
      else new FunctionLinker(factsOf(stack.pop()!.fn), setting, factsOf).link();
    }
  }
  return [...setting.kernels].map(factsOf);
}
