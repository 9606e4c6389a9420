/** Which other constants a constant's record names. They are not always its operands. */
import { type Constant, constantInt, type ConstantSplat, nullValue, poison, type VectorType } from '@gpuir/ir-core';
import { constantExpression, OPCODES } from '@gpuir/ir-core/internal';
import type { NumberedValue } from './value-numbers.js';

const NONE: readonly Constant[] = [];
const PACKED_WIDTHS = [8, 16, 32, 64];

/** Whether an aggregate is an array or a vector of plain numbers, whose record holds their bits. */
export function isPacked(constant: Extract<Constant, { kind: 'aggregate' }>, release: number): boolean {
  const { type } = constant;
  if (type.kind !== 'array' && type.kind !== 'vector') return false;
  const { element } = type;
  if ((element.kind !== 'integer' && element.kind !== 'float') || !PACKED_WIDTHS.includes(element.bits)) return false;
  if (element.kind === 'float' && element.bits === 16 && release < 3.8) return false;
  return constant.elements.every(({ kind }) => kind === 'int' || kind === 'float');
}

/** Since LLVM 19, a number whose type is a vector stands for that number in every lane. */
export function isNumberSplat({ element }: ConstantSplat, release: number): boolean {
  return release >= 19 && (element.kind === 'int' || element.kind === 'float');
}

export function constantPartsOf(value: NumberedValue, release: number): readonly Constant[] {
  switch (value.kind) {
    case 'aggregate':
      return isPacked(value, release) ? NONE : value.elements;
    case 'splat':
      if (isNumberSplat(value, release)) return NONE;
      return (value.type as VectorType).scalable ? shuffleOperandsOf(value) : [value.element];
    case 'block-address':
      return [value.function];
    case 'ptrauth': {
      // The text leaves out the zeros that follow the pointer and the key.
      const { types } = value.type;
      const [pointer, key, discriminator, address, ...symbol] = value.operands();
      return [
        pointer,
        key,
        discriminator ?? nullValue(types.i64),
        address ?? nullValue(types.pointer(types.i8)),
        ...symbol,
      ];
    }
    case 'expression':
    case 'dso_local_equivalent':
    case 'no_cfi':
      return value._operands as readonly Constant[];
    default:
      return NONE;
  }
}

/** A scalable vector has no members to list, so its splat is a shuffle of its first lane. */
function shuffleOperandsOf({ type, element }: ConstantSplat): Constant[] {
  const { types } = type;
  const parts = { _info: OPCODES.insertelement, _flags: 0, _secondType: null, _detail: null };
  const first = constantExpression(type, [poison(type), element, constantInt(types.i64, 0)], parts);
  return [first, poison(type), nullValue(types.vector(types.i32, (type as VectorType).length, true))];
}
