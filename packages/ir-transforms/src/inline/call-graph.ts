/** Orders functions so that callees come before their callers, and finds the recursive ones (Tarjan's components). */
import { type IrFunction, isCallSite, type Module } from '@gpuir/ir-core';

interface Visit {
  readonly fn: IrFunction;
  readonly callees: Iterator<IrFunction>;
  readonly index: number;
  /** The earliest open function that it reaches. */
  lowest: number;
}

export function bottomUpOrderOf(module: Module): { order: IrFunction[]; recursive: Set<IrFunction> } {
  const order: IrFunction[] = [];
  const recursive = new Set<IrFunction>();
  /** A function's place in `open`, and Infinity once it is in `order`. */
  const indices = new Map<IrFunction, number>();
  const open: IrFunction[] = [];
  const path: Visit[] = [];
  const enter = (fn: IrFunction): void => {
    const index = open.push(fn) - 1;
    indices.set(fn, index);
    path.push({ fn, callees: calleesOf(fn).values(), index, lowest: Infinity });
  };
  for (const root of module.definitions()) {
    if (!indices.has(root)) enter(root);
    for (let visit = path.at(-1); visit !== undefined; visit = path.at(-1)) {
      const step = visit.callees.next();
      if (!step.done) {
        if (indices.has(step.value)) visit.lowest = Math.min(visit.lowest, indices.get(step.value)!);
        else enter(step.value);
        continue;
      }
      path.pop();
      if (visit.lowest <= visit.index) recursive.add(visit.fn);
      if (visit.lowest < visit.index) {
        path.at(-1)!.lowest = Math.min(path.at(-1)!.lowest, visit.lowest);
        continue;
      }
      for (const fn of open.splice(visit.index).reverse()) {
        indices.set(fn, Infinity);
        order.push(fn);
      }
    }
  }
  return { order, recursive };
}

function calleesOf(fn: IrFunction): Set<IrFunction> {
  const callees = new Set<IrFunction>();
  for (const each of fn.instructions()) {
    if (isCallSite(each) && each.calledFunction?.isDeclaration === false) callees.add(each.calledFunction);
  }
  return callees;
}
