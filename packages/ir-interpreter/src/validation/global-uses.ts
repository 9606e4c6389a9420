/** Who uses a global, for deciding what a module pass may have affected. */
import { pointerSourceOf } from '@gpuir/ir-analysis';
import type { Constant, GlobalValue, GlobalVariable, IrFunction, Value } from '@gpuir/ir-core';

/** The functions that name the globals, through constants and initializers, and through callers of those `isPassed`. */
export function functionsReaching(
  globals: readonly GlobalValue[],
  isPassed: (fn: IrFunction) => boolean,
): IrFunction[] {
  const reached = new Set<Value>(globals);
  const functions: IrFunction[] = [];
  for (const value of reached) {
    if (value.kind === 'function' && !isPassed(value)) functions.push(value);
    else for (const user of value.users()) reached.add(user.kind === 'instruction' ? user.function : user);
  }
  return functions;
}

/** Whether anything but plain stores uses the variable. */
export function mayBeRead(variable: GlobalVariable): boolean {
  const pointers = new Set<Value>([variable]);
  for (const pointer of pointers) {
    for (const user of pointer.users()) {
      if (pointerSourceOf(user) === pointer) pointers.add(user);
      else if (!(user.kind === 'instruction' && user.opcode === 'store' && user.value !== pointer)) return true;
    }
  }
  return false;
}

/** The variables in those constants, but not those in the variables' initializers. */
export function variablesNamedBy(constants: readonly Constant[]): GlobalVariable[] {
  const reached = new Set(constants);
  for (const constant of reached) {
    const parts =
      constant.kind === 'expression' ? constant.operands() : constant.kind === 'aggregate' ? constant.elements : [];
    for (const part of parts) reached.add(part);
  }
  return [...reached].filter((constant) => constant.kind === 'variable');
}
