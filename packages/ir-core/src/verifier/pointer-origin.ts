/** Follows a pointer back to what it was made from. */
import type { Value } from '../values/value.js';

const STEPS = ['bitcast', 'addrspacecast', 'getelementptr'];

/** The value under any pointer casts and `getelementptr`s. Unreachable code may have a cycle of those. */
export function originOf(pointer: Value): Value {
  const seen = new Set<Value>();
  let value = pointer;
  while (value.kind === 'instruction' && STEPS.includes(value.opcode) && !seen.has(value)) {
    seen.add(value);
    value = value._operand(0);
  }
  return value;
}
