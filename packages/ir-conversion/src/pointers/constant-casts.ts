/** Gives a constant the type that a use of it wants, by the most natural means. */
import { isElementPointer } from '@gpuir/ir-analysis';
import {
  type Constant,
  constantAggregate,
  constantCast,
  constantElementPointer,
  constantInt,
  constantSplat,
  isGlobal,
  memberTypeOf,
  nullValue,
  poison,
  type Type,
  undef,
} from '@gpuir/ir-core';
import { leadingPath } from './addresses.js';

/** `type` must differ from the constant's only in what pointers point at. */
export function retypeConstant(constant: Constant, type: Type): Constant {
  if (constant.type === type) return constant;
  switch (constant.kind) {
    case 'null':
    case 'zero':
      return nullValue(type);
    case 'undef':
      return undef(type);
    case 'poison':
      return poison(type);
    case 'aggregate':
      return constantAggregate(
        type,
        constant.elements.map((element, index) => retypeConstant(element, memberTypeOf(type, index)!)),
      );
    case 'splat':
      return type.kind === 'vector' ? constantSplat(type, retypeConstant(constant.element, type.element)) : constant;
    case 'expression':
      if (constant.opcode === 'inttoptr') return constantCast('inttoptr', constant.operand(0), type);
      if (constant.opcode === 'bitcast') return retypeConstant(constant.operand(0), type);
      if (constant.opcode === 'addrspacecast') return constantSpaceCast(constant.operand(0), type);
  }
  return firstMemberAddress(constant, type) ?? constantCast('bitcast', constant, type);
}

/** An `addrspacecast` that changes nothing but the address space, which is all that SPIR-V's can. */
export function constantSpaceCast(pointer: Constant, type: Type): Constant {
  return constantCast('addrspacecast', retypeConstant(pointer, inSpaceOf(pointer.type, type)), type);
}

/** `type`, which is a pointer or a vector of them, moved to the address space of `model`. */
export function inSpaceOf(model: Type, type: Type): Type {
  if (model.kind === 'vector' && type.kind === 'vector') {
    return type.types.vector(inSpaceOf(model.element, type.element), type.length, type.scalable);
  }
  return model.kind === 'pointer' && type.kind === 'pointer'
    ? type.types.pointer(type.pointee ?? type.types.i8, model.addressSpace)
    : type;
}

function firstMemberAddress(pointer: Constant, type: Type): Constant | undefined {
  if (pointer.type.kind !== 'pointer' || type.kind !== 'pointer') return undefined;
  const whole = pointer.type.pointee!;
  const path = leadingPath(whole, (member) => member === type.pointee);
  if (path === undefined) return undefined;
  const zero = constantInt(type.types.i32, 0);
  const zeros = path.indices.map(() => zero);
  if (isElementPointer(pointer) && pointer.operandCount > 1) {
    const [base, ...indices] = pointer.operands();
    return constantElementPointer(pointer.sourceElementType!, base, [...indices, ...zeros], pointer.flags());
  }
  const isObject = isGlobal(pointer) && pointer.linkage !== 'extern_weak';
  return constantElementPointer(whole, pointer, [zero, ...zeros], isObject ? ['inbounds'] : []);
}
