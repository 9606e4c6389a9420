/** Which globals each function and initializer names. A constant that nothing holds is no use, unlike in a use list. */
import { type GlobalValue, isGlobal, type Value } from '@gpuir/ir-core';

/** What each global leads to. It answers from one scan of each body, so make another after an edit. */
export class GlobalReach {
  private readonly named = new Map<GlobalValue, ReadonlySet<GlobalValue>>();

  /** The globals that its body or its initializer names. */
  namedBy(global: GlobalValue): ReadonlySet<GlobalValue> {
    let globals = this.named.get(global);
    if (globals === undefined) this.named.set(global, (globals = globalsIn(contentsOf(global))));
    return globals;
  }

  /** The roots, and all that they lead to. */
  from(roots: Iterable<GlobalValue>): Set<GlobalValue> {
    const reached = new Set(roots);
    for (const global of reached) for (const next of this.namedBy(global)) reached.add(next);
    return reached;
  }
}

function contentsOf(global: GlobalValue): Value[] {
  if (global.kind === 'function') return global.instructions().flatMap((instruction) => instruction.operands());
  if (global.kind !== 'variable') return [global.target];
  return global.initializer ? [global.initializer] : [];
}

function globalsIn(operands: readonly Value[]): Set<GlobalValue> {
  const globals = new Set<GlobalValue>();
  const values = new Set(operands);
  for (const value of values) {
    if (isGlobal(value)) globals.add(value);
    else if (value.kind === 'expression') for (const operand of value.operands()) values.add(operand);
    else if (value.kind === 'aggregate') for (const element of value.elements) values.add(element);
  }
  return globals;
}
