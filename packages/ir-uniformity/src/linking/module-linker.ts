/** Links every function that a kernel may reach, callees before their callers, and each once for all kernels. */
import { type IrFunction, isCallSite } from '@gpuir/ir-core';
import { FunctionFacts } from '../graph/function-facts.js';
import { FunctionLinker } from './function-linker.js';
import type { ModuleContext } from './module-context.js';

export class ModuleLinker {
  private readonly linked = new Map<IrFunction, FunctionFacts>();

  constructor(private readonly context: ModuleContext) {}

  factsOf(kernel: IrFunction): FunctionFacts {
    const { linked, context } = this;
    const known = (fn: IrFunction): FunctionFacts => linked.get(fn)!;
    const stack: { readonly fn: IrFunction; readonly callees: IrFunction[] }[] = [];
    const enter = (fn: IrFunction): void => {
      if (linked.has(fn)) return;
      linked.set(fn, new FunctionFacts(fn));
      stack.push({ fn, callees: calleesOf(fn, context) });
    };
    for (enter(kernel); stack.length > 0;) {
      const callee = stack.at(-1)!.callees.pop();
      if (callee !== undefined) enter(callee);
      else new FunctionLinker(known(stack.pop()!.fn), context, known).link();
    }
    context.forgetCalls();
    return known(kernel);
  }

  /** Lets go of a function that no later kernel reaches. */
  release(fn: IrFunction): void {
    this.linked.delete(fn);
  }
}

/** The functions with a body that it may call. */
export function calleesOf(fn: IrFunction, context: ModuleContext): IrFunction[] {
  return fn
    .instructions()
    .filter(isCallSite)
    .flatMap((call) => context.targetsOf(call));
}
