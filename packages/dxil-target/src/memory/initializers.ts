/** Which constants may move from a store into a global's initializer. */
import { type Constant, isConstant, isGlobal, type Value } from '@gpuir/ir-core';

const DIVISIONS: readonly string[] = ['udiv', 'sdiv', 'urem', 'srem'];

/**
 * Whether the value is fixed before the program starts. Not every constant is: the address of a thread-local
 * or imported global is found at run time, and a division may trap, which an initializer cannot.
 */
export function isInitializerConstant(value: Value): value is Constant {
  if (!isConstant(value)) return false;
  if (isGlobal(value)) return value.threadLocal === undefined && value.dllStorage !== 'dllimport';
  if (value.kind === 'aggregate') return value.elements.every(isInitializerConstant);
  if (value.kind === 'splat') return isInitializerConstant(value.element);
  if (value.kind === 'expression' && DIVISIONS.includes(value.opcode)) return false;
  return !('operands' in value) || value.operands().every(isInitializerConstant);
}
