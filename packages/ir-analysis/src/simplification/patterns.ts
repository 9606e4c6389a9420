/** The small questions that identities ask of an operand. A vector counts if all its lanes are the same constant. */
import {
  type BinaryOpcode,
  constantInt,
  type Flag,
  isBinary,
  isCommutative,
  splatValueOf,
  type Value,
} from '@gpuir/ir-core';

/** The value itself, or the constant in every lane of a constant vector. */
export function uniformOf(value: Value): Value {
  return value.kind === 'aggregate' || value.kind === 'zero' || value.kind === 'splat'
    ? (splatValueOf(value) ?? value)
    : value;
}

export function integerOf(value: Value): bigint | undefined {
  const scalar = uniformOf(value);
  return scalar.kind === 'int' ? scalar.unsigned : undefined;
}

export function isAllOnes(value: Value): boolean {
  const scalar = uniformOf(value);
  return scalar.kind === 'int' && scalar === constantInt(scalar.type, -1);
}

/** If `value` is `x opcode operand`, with the flag if one is named, then `x`. Commutative operands may be swapped. */
export function otherOperand(value: Value, opcode: BinaryOpcode, operand: Value, flag?: Flag): Value | undefined {
  if (!isBinary(value) || value.opcode !== opcode || (flag !== undefined && !value.hasFlag(flag))) return undefined;
  if (value.right === operand) return value.left;
  return value.left === operand && isCommutative(opcode) ? value.right : undefined;
}

/** Whether one value is the other with every bit flipped. */
export function areComplements(first: Value, second: Value): boolean {
  const mask = otherOperand(first, 'xor', second) ?? otherOperand(second, 'xor', first);
  return mask !== undefined && isAllOnes(mask);
}
