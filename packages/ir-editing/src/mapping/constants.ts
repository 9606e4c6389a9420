/** Makes a constant again from its mapped parts. */
import {
  blockAddress,
  type Constant,
  constantAggregate,
  constantFloatFromBits,
  constantInt,
  constantLike,
  constantSplat,
  constantString,
  type FloatType,
  type GlobalValue,
  type IntegerType,
  nullValue,
  poison,
  undef,
  type VectorType,
} from '@gpuir/ir-core';
import type { Mapper } from './mapper.js';

export function rebuildConstant(constant: Exclude<Constant, GlobalValue>, mapper: Mapper): Constant {
  const type = mapper.type(constant.type);
  const all = (parts: readonly Constant[]): Constant[] => parts.map((part) => mapper.constant(part));
  switch (constant.kind) {
    case 'int':
      return type === constant.type ? constant : constantInt(type as IntegerType, constant.unsigned);
    case 'float':
      return type === constant.type ? constant : constantFloatFromBits(type as FloatType, constant.bits);
    case 'null':
    case 'zero':
    case 'none':
      return nullValue(type);
    case 'undef':
      return undef(type);
    case 'poison':
      return poison(type);
    case 'string':
      return type === constant.type ? constant : constantString(mapper.target, constant.bytes);
    case 'aggregate':
      return constantAggregate(type, all(constant.elements));
    case 'splat':
      return constantSplat(type as VectorType, mapper.constant(constant.element));
    case 'block-address':
      return blockAddress(mapper.block(constant.block));
    case 'expression': {
      const { sourceElementType } = constant;
      return constantLike(
        constant,
        type,
        all(constant.operands()),
        sourceElementType && mapper.type(sourceElementType),
      );
    }
    default:
      return constantLike(constant, type, all(constant.operands()));
  }
}
