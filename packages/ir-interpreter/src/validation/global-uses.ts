/** Who uses a global, for deciding what a module pass may have affected. */
import { pointerSourceOf } from '@gpuir/ir-analysis';
import {
  type Constant,
  type GlobalValue,
  type GlobalVariable,
  type IrFunction,
  isCallSite,
  isGlobal,
  isOpcode,
  type Value,
} from '@gpuir/ir-core';
import { isKnownToCompilers } from './library-names.js';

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

/** Whether code outside the module plainly gets the variable's address, and may keep it. */
export function isHandedOut(variable: GlobalVariable): boolean {
  const pointers = new Set<Value>([variable]);
  for (const pointer of pointers) {
    for (const { user, index } of pointer.uses()) {
      if (pointerSourceOf(user) === pointer || user.kind === 'aggregate') pointers.add(user);
      else if (isGlobal(user) ? !user.hasLocalLinkage && !user.name.startsWith('llvm.') : handsOut(user, index))
        return true;
    }
  }
  return false;
}

function handsOut(user: Value, index: number): boolean {
  if (isOpcode(user, 'ret')) return !user.function.hasLocalLinkage;
  if (isOpcode(user, 'store')) return index === 0 && user.pointer.kind === 'variable' && !user.pointer.hasLocalLinkage;
  if (!isCallSite(user) || !user.calledFunction?.isDeclaration || user.calledFunction.isIntrinsic) return false;
  const isLent = ['nocapture', 'captures', 'readonly', 'readnone'].some((name) =>
    user.hasParameterAttribute(index, name),
  );
  // Compilers know that the C library keeps no pointer.
  return !isLent && !isKnownToCompilers(user.calledFunction.name);
}
