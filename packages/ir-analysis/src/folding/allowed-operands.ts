/** Where a dialect forbids a constant although it allows the same value from an instruction. Only DXIL does. */
import { type Instruction, isSized, type Use, type Value } from '@gpuir/ir-core';
import { constantOffsetOf } from '../offsets/pointer-offsets.js';

/**
 * Whether `replacement` may be written at that use. Direct3D's validator refuses a literal `undef`, a division by a
 * literal zero, an infinity given to an operation, and a literal index out of bounds, even in code that never runs.
 */
export function isAllowedAt({ user, index }: Use, replacement: Value): boolean {
  if (user.kind !== 'instruction' || user.function.module.dialect.family !== 'dxil') return true;
  switch (replacement.kind) {
    case 'undef':
    case 'poison':
      return user.opcode === 'phi' || (index === 0 && (user.opcode === 'store' || user.opcode === 'insertelement'));
    case 'float':
      return user.opcode !== 'call' || Math.abs(replacement.value) !== Infinity;
    case 'int':
      if (user.opcode === 'sdiv' || user.opcode === 'udiv') return index === 0 || replacement.unsigned !== 0n;
      return staysInBounds(user, index, replacement);
    default:
      return true;
  }
}

function staysInBounds(user: Instruction, index: number, replacement: Value): boolean {
  if (user.opcode !== 'getelementptr' || user.type.kind !== 'pointer') return true;
  const offset = constantOffsetOf(
    user,
    user.operands().map((operand, i) => (i === index ? replacement : operand)),
  );
  const [whole, part] = [user.sourceElementType, user.type.pointee];
  if (offset === undefined || part === undefined || !isSized(whole) || !isSized(part)) return true;
  const layout = user.function.module.dataLayout;
  return offset >= 0 && offset + layout.allocSizeOf(part) <= layout.allocSizeOf(whole);
}
