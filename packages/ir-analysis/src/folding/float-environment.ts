/** Whether a function's floating-point arithmetic is IEEE's default, which is all that the folder can predict. */
import type { AttributeSet, ConstantExpression, FloatType, Instruction, Type } from '@gpuir/ir-core';
import { isSubnormal } from '../arithmetic/float-encoding.js';
import { numberTypeOf, type Scalar } from '../arithmetic/scalar.js';
import { denormalModeOf } from './denormal-modes.js';

/** Something that computes a value from operands. */
export type Operation = Instruction | ConstantExpression;

function attributesAround(operation: Operation): AttributeSet | undefined {
  return operation.kind === 'instruction' && !operation.isErased ? operation.function.attributes.fn : undefined;
}

/** Whether the rounding mode may differ, or exceptions be observed, where the operation runs. */
export function isStrict(operation: Operation): boolean {
  if (operation.kind === 'instruction' && operation.opcode === 'call' && operation.hasAttribute('strictfp'))
    return true;
  return attributesAround(operation)?.has('strictfp') === true;
}

/** Whether subnormal numbers of the type may have to be flushed to zero where the operation runs. */
export function mayFlush(operation: Operation, type: FloatType): boolean {
  if (operation.kind !== 'instruction' || operation.isErased) return false;
  const { input, output } = denormalModeOf(operation.function, type);
  return input !== 'ieee' || output !== 'ieee';
}

/** Whether the operation is sure to treat this operand or result, of this type, as IEEE arithmetic does. */
export function isPredictable(operation: Operation, type: Type, value: Scalar | undefined): boolean {
  const scalar = numberTypeOf(type);
  if (scalar?.kind !== 'float') return true;
  if (isStrict(operation)) return false;
  return typeof value !== 'bigint' || !isSubnormal(scalar, value) || !mayFlush(operation, scalar);
}
