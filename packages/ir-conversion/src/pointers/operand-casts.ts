/** Makes the operands of a freshly typed function agree with their users. */
import {
  type AttributeList,
  Builder,
  type CallSite,
  cloneInstruction,
  constantInt,
  copyInputLocation,
  type DataLayout,
  type Flag,
  type Instruction,
  type InstructionOf,
  type IrFunction,
  isConstant,
  isSized,
  memberTypeOf,
  type PointerType,
  scalarTypeOf,
  type StructType,
  type Type,
  type Value,
  withShapeOf,
} from '@gpuir/ir-core';
import { hasUnknownSize, isUntyped, leadingPath, pathToOffset } from './addresses.js';
import { castPointers, Casts } from './casts.js';
import { inSpaceOf } from './constant-casts.js';

/** Adds the casts that `fn` needs. Offsets in bytes are those of `layout`, the input's. */
export function addCasts(fn: IrFunction, layout: DataLayout): void {
  const attributes = withPointeeTypes(fn.attributes, fn.functionType.parameters);
  if (attributes !== fn.attributes) fn.update({ attributes });
  if (fn.isDeclaration) return;
  const typing = new OperandTyping(fn, layout);
  for (const block of fn.blocks()) {
    for (let each = block.first, next; each !== undefined; each = next) {
      next = each.next;
      typing.visit(each);
    }
  }
}

/** `byval(T)` and its like must name the very type that the pointer points at. */
function withPointeeTypes(attributes: AttributeList, types: readonly Type[]): AttributeList {
  let result = attributes;
  attributes.parameters.forEach((set, index) => {
    const type = types.at(index);
    if (type?.kind !== 'pointer') return;
    for (const attribute of set.all()) {
      if (attribute.form !== 'type' || attribute.type === type.pointee) continue;
      result = result.withParameter(index, set.with({ ...attribute, type: type.pointee! }));
    }
  });
  return result;
}

class OperandTyping {
  private readonly casts: Casts;

  constructor(
    private readonly fn: IrFunction,
    private readonly layout: DataLayout,
  ) {
    this.casts = new Casts(fn);
  }

  visit(instruction: Instruction): void {
    const { casts } = this;
    const { type } = instruction;
    switch (instruction.opcode) {
      case 'load':
        return this.pointAt(instruction, 0, type);
      case 'store': {
        // A slot keeps its type, and the pointer that goes into it is cast.
        const slot = leadingPath(pointeeOf(instruction.pointer), (each) => isLike(each, instruction.value.type));
        if (slot !== undefined) casts.require(instruction, 0, slot.type);
        return this.pointAt(instruction, 1, instruction.value.type);
      }
      case 'atomicrmw':
        casts.require(instruction, 1, type);
        return this.pointAt(instruction, 0, type);
      case 'cmpxchg':
        for (const index of [1, 2]) casts.require(instruction, index, (type as StructType).fields[0]);
        return this.pointAt(instruction, 0, (type as StructType).fields[0]);
      case 'getelementptr':
        return this.visitAddress(instruction);
      case 'call':
      case 'invoke':
      case 'callbr':
        return this.visitCall(instruction);
      case 'ret':
        return instruction.value && casts.require(instruction, 0, this.fn.functionType.returnType);
      case 'resume':
        return casts.require(instruction, 0, withBytePointers(instruction.value.type));
      case 'icmp':
        return isConstant(instruction.left)
          ? casts.require(instruction, 0, instruction.right.type)
          : casts.require(instruction, 1, instruction.left.type);
      case 'phi':
        for (let i = 0; i < instruction.operandCount; i += 2) casts.require(instruction, i, type);
        return;
      case 'select':
        casts.require(instruction, 1, type);
        return casts.require(instruction, 2, type);
      case 'freeze':
        return casts.require(instruction, 0, type);
      case 'addrspacecast':
        return casts.require(instruction, 0, inSpaceOf(instruction.value.type, type));
      case 'extractelement':
        return casts.require(instruction, 0, withShapeOf(instruction.vector.type, type));
      case 'insertelement':
        casts.require(instruction, 0, type);
        return casts.require(instruction, 1, scalarTypeOf(type));
      case 'shufflevector': {
        const operandType = withShapeOf(instruction.left.type, scalarTypeOf(type));
        casts.require(instruction, 0, operandType);
        return casts.require(instruction, 1, operandType);
      }
      case 'insertvalue':
        casts.require(instruction, 0, type);
        return casts.require(instruction, 1, memberOf(type, instruction.indices));
      case 'extractvalue': {
        const member = memberOf(instruction.aggregate.type, instruction.indices);
        if (member === type) return;
        return this.replace(
          instruction,
          Builder.before(instruction).insert(cloneInstruction(instruction, { type: member })),
        );
      }
      case 'landingpad':
        for (let i = 0; i < instruction.operandCount; i++)
          this.casts.require(instruction, i, withBytePointers(instruction.operand(i).type));
        return;
    }
  }

  private visitCall(call: CallSite): void {
    const { parameters } = call.functionType;
    for (let i = 0; i < parameters.length; i++) this.casts.require(call, i, parameters[i]);
    this.pointAt(call, call.operandCount - 1, call.functionType);
    let hasPointers = false;
    for (let i = 0; i < call.attributes.parameters.length; i++) {
      if (call.operand(i).type.kind !== 'pointer') continue;
      hasPointers = true;
      // A call may state a type of its own where its callee states none.
      const attribute = call.attributes
        .parameter(i)
        .all()
        .find((each) => each.form === 'type');
      if (attribute?.form !== 'type' || isLike(attribute.type, pointeeOf(call.operand(i)))) continue;
      if (i < parameters.length) return this.callAs(call, i, attribute.type);
      this.pointAt(call, i, attribute.type);
    }
    if (call.attributes.parameters.length === 0 || !hasPointers) return;
    const attributes = withPointeeTypes(
      call.attributes,
      call.arguments().map((each) => each.type),
    );
    if (attributes !== call.attributes) call.setAttributes(attributes);
  }

  /** Calls through a type in which one parameter points at `pointee`. */
  private callAs(call: CallSite, index: number, pointee: Type): void {
    const { returnType, parameters, variadic, types } = call.functionType;
    const changed = parameters.with(index, inSpaceOf(parameters[index], types.pointer(pointee)));
    const copy = cloneInstruction(call, { secondType: types.function(returnType, changed, variadic) });
    this.replace(call, Builder.before(call).insert(copy));
    this.visitCall(copy);
  }

  /**
   * The optimizer strips types and leading zeros from addresses. They are put back where the base's type allows,
   * which saves a cast on each side.
   */
  private visitAddress(address: InstructionOf<'getelementptr'>): void {
    const { pointer, sourceElementType: indexed } = address;
    const whole = pointeeOf(pointer);
    if (pointer.type.kind === 'pointer' && address.operandCount > 1) {
      const natural = isUntyped(address) ? this.byteAddress(address, whole) : this.arrayAddress(address, whole);
      if (natural !== undefined) return this.replace(address, natural);
    }
    this.pointAt(address, 0, indexed);
    if (!isUntyped(address) || pointeeOf(address) === indexed) return;
    const type = inSpaceOf(address.type, indexed.types.pointer(indexed));
    this.replace(address, Builder.before(address).insert(cloneInstruction(address, { type })));
  }

  private byteAddress(address: InstructionOf<'getelementptr'>, whole: Type): Instruction | undefined {
    const { layout } = this;
    const { pointer, sourceElementType: unit } = address;
    if (whole === unit || !isSized(whole) || hasUnknownSize(whole)) return undefined;
    const [index] = address.indexOperands();
    const stride = layout.allocSizeOf(unit);
    if (index.kind === 'int') {
      const offset = Number(index.signed) * stride;
      const path = Math.abs(offset) < 2 ** 31 ? pathToOffset(layout, whole, offset, pointeeOf(address)) : undefined;
      if (path === undefined) return undefined;
      // Going back by whole elements and then forward may leave the object on the way.
      const isDetour = offset < 0 && path.indices.slice(1).some((each) => each !== 0);
      const first = constantInt(index.type, path.indices[0]);
      return this.build(address, whole, pointer, [first, ...path.indices.slice(1)], isDetour ? [] : address.flags());
    }
    const size = (type: Type): number => layout.allocSizeOf(type);
    if (size(whole) === stride) return this.build(address, whole, pointer, [index], address.flags());
    return this.indexLeadingArray(address, whole, (element) => size(element) === stride);
  }

  private arrayAddress(address: InstructionOf<'getelementptr'>, whole: Type): Instruction | undefined {
    const indexed = address.sourceElementType;
    return whole === indexed ? undefined : this.indexLeadingArray(address, whole, (element) => element === indexed);
  }

  /** `getelementptr float, %p, %i` becomes `getelementptr [8 x float], %p, 0, %i`. */
  private indexLeadingArray(
    address: InstructionOf<'getelementptr'>,
    whole: Type,
    isElement: (type: Type) => boolean,
  ): Instruction | undefined {
    const path = isSized(whole)
      ? leadingPath(whole, (each) => each.kind === 'array' && isElement(each.element))
      : undefined;
    if (path === undefined) return undefined;
    return this.build(
      address,
      whole,
      address.pointer,
      [0, ...path.indices, ...address.indexOperands()],
      address.flags(),
    );
  }

  private build(model: Instruction, type: Type, base: Value, indices: (Value | number)[], flags: Flag[]): Instruction {
    return Builder.before(model).getelementptr(type, base, indices, { flags });
  }

  /** Puts `made`, which stands just before `old`, in its place. */
  private replace(old: Instruction, made: Instruction): void {
    copyInputLocation(old, made);
    if (old.name !== '') made.takeName(old);
    if (old.type.kind !== 'void') {
      const value = castPointers(Builder.before(old), made, old.type);
      old.replaceAllUsesWith(value);
      this.casts.noteReplacement(old, value);
    }
    old.erase();
  }

  private pointAt(user: Instruction, index: number, pointee: Type): void {
    const { type } = user.operand(index);
    const pointer = scalarTypeOf(type) as PointerType;
    if (pointer.pointee === pointee) return;
    this.casts.require(user, index, withShapeOf(type, pointee.types.pointer(pointee, pointer.addressSpace)));
  }
}

function pointeeOf(value: Value): Type {
  return (scalarTypeOf(value.type) as PointerType).pointee!;
}

function memberOf(aggregate: Type, indices: readonly number[]): Type {
  return indices.reduce((type, index) => memberTypeOf(type, index)!, aggregate);
}

/** The type with all its pointers, outside identified structs, pointing at `i8`. */
function withBytePointers(type: Type): Type {
  const { types } = type;
  if (type.kind === 'pointer') return types.pointer(types.i8, type.addressSpace);
  if (type.kind === 'array') return types.array(withBytePointers(type.element), type.length);
  if (type.kind === 'vector') return withShapeOf(type, withBytePointers(type.element));
  const isLiteral = type.kind === 'struct' && type.name === undefined;
  return isLiteral ? types.struct(type.fields.map(withBytePointers), type.packed) : type;
}

/** Whether the types were one while pointers were opaque. */
function isLike(a: Type, b: Type): boolean {
  return a === b || (a.kind === b.kind && withBytePointers(a) === withBytePointers(b));
}
