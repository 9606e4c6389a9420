/** Which globals each function and initializer names. A constant that nothing holds is no use, unlike in a use list. */
import { type GlobalValue, type GlobalVariable, isGlobal, type Module, type Value } from '@gpuir/ir-core';
import { GROUP_SHARED } from '../operations/operation-types.js';

/** Answers from one scan of each body, so make another after an edit. */
export class Reach {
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

export function isGroupShared(global: GlobalValue): global is GlobalVariable {
  return global.kind === 'variable' && global.addressSpace === GROUP_SHARED;
}

/** The bytes of group-shared memory among the globals. */
export function groupSharedBytes(module: Module, globals: Iterable<GlobalValue>): number {
  return [...globals]
    .filter(isGroupShared)
    .reduce((sum, each) => sum + module.dataLayout.allocSizeOf(each.valueType), 0);
}
