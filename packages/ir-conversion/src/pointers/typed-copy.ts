/** The mapper's hooks that give each value of an opaque module its typed pointers. Casts are added afterwards. */
import { constantOffsetOf, isElementPointer } from '@gpuir/ir-analysis';
import {
  type Constant,
  constantAggregate,
  constantElementPointer,
  type ConstantExpression,
  constantInt,
  constantLike,
  constantSplat,
  type FunctionType,
  type Instruction,
  isCallSite,
  memberTypeOf,
  type Module,
  scalarTypeOf,
  splatValueOf,
  type Type,
  type VectorType,
  withShapeOf,
} from '@gpuir/ir-core';
import type { Mapper, MapperHooks } from '@gpuir/ir-editing';
import { Inference } from '../inference/inference.js';
import { isUntyped, pathToOffset } from './addresses.js';
import { constantSpaceCast, inSpaceOf, retypeConstant } from './constant-casts.js';
import { PointeeTypes } from './pointee-types.js';

/** Decides the types of one copy. */
export class TypedCopy {
  private readonly inference: Inference;
  private pointeeTypes: PointeeTypes | undefined;

  constructor(private readonly input: Module) {
    this.inference = new Inference(input);
  }

  /** All the hooks but that for constants. */
  hooks(): MapperHooks {
    const { fieldsOf, valueTypeOf, initializer, secondTypeOf, typeOf } = this;
    return { fieldsOf, valueTypeOf, initializer, secondTypeOf, typeOf };
  }

  private readonly fieldsOf: MapperHooks['fieldsOf'] = (struct, mapper) =>
    struct.opaque ? undefined : this.types(mapper).ofParts(this.inference.shapes.fresh(struct));

  private readonly valueTypeOf: MapperHooks['valueTypeOf'] = (global, mapper) =>
    this.types(mapper).ofShape(this.inference.contentOf(global));

  private readonly initializer: MapperHooks['initializer'] = (global, mapper) => {
    const copy = mapper.constant(global) as typeof global;
    if (global.kind === 'variable') return retypeConstant(mapper.constant(global.initializer!), copy.valueType);
    const { types } = mapper.target;
    const type = global.kind === 'ifunc' ? types.pointer(types.function(copy.type, []), copy.addressSpace) : copy.type;
    return retypeConstant(mapper.constant(global.target), type);
  };

  private readonly secondTypeOf = (instruction: Instruction, mapper: Mapper): Type => {
    const callee = isCallSite(instruction) ? instruction.calledFunction : undefined;
    if (callee !== undefined) return (mapper.constant(callee) as typeof callee).functionType;
    let written: Type = instruction.type;
    if (instruction.opcode === 'alloca') written = instruction.allocatedType;
    else if (instruction.opcode === 'getelementptr') written = instruction.sourceElementType;
    else if (isCallSite(instruction)) written = instruction.functionType;
    return this.types(mapper).ofShape(this.inference.contentOf(instruction, written));
  };

  /** Where the language derives a result's type from another, so does this; the rest is the inference's. */
  private readonly typeOf = (instruction: Instruction, mapper: Mapper): Type | undefined => {
    if (this.inference.shapes.pointerCount(instruction.type) === 0) return undefined;
    const { types } = mapper.target;
    if (isCallSite(instruction)) return (this.secondTypeOf(instruction, mapper) as FunctionType).returnType;
    if (instruction.opcode === 'alloca') {
      return types.pointer(this.secondTypeOf(instruction, mapper), instruction.addressSpace);
    }
    if (instruction.opcode === 'getelementptr' && !isUntyped(instruction)) {
      let member = this.secondTypeOf(instruction, mapper);
      for (const operand of instruction.operands(2)) {
        const index = splatValueOf(operand) ?? operand;
        member =
          member.kind === 'struct'
            ? member.fields[index.kind === 'int' ? Number(index.unsigned) : 0]
            : elementTypeOf(member);
      }
      const type = mapper.type(instruction.type);
      return withShapeOf(type, inSpaceOf(scalarTypeOf(type), types.pointer(member)));
    }
    if (instruction.opcode === 'landingpad') return mapper.type(instruction.type);
    return this.types(mapper).ofValue(instruction);
  };

  /** A constant gets a type of its own here, and each use then asks for the one that it wants. */
  readonly constant = (constant: Constant, mapper: Mapper): Constant | undefined => {
    if (constant.kind === 'expression') return this.expression(constant, mapper);
    if (constant.kind !== 'aggregate' && constant.kind !== 'splat') return undefined;
    const type = mapper.type(constant.type);
    if (constant.kind === 'splat') {
      return constantSplat(type as VectorType, retypeConstant(mapper.constant(constant.element), scalarTypeOf(type)));
    }
    const members = constant.elements.map((each, i) => retypeConstant(mapper.constant(each), memberTypeOf(type, i)!));
    return constantAggregate(type, members);
  };

  private expression(expression: ConstantExpression, mapper: Mapper): Constant {
    const operands = expression.operands().map((operand) => mapper.constant(operand));
    const type = mapper.type(expression.type);
    if (isElementPointer(expression)) return this.address(expression, operands, mapper);
    if (expression.opcode === 'addrspacecast') return constantSpaceCast(operands[0], inSpaceOf(type, operands[0].type));
    if (expression.opcode === 'ptrtoint') return constantLike(expression, type, operands);
    const plain = operands.map((operand, i) => retypeConstant(operand, mapper.type(expression.operand(i).type)));
    return constantLike(expression, type, plain);
  }

  private address(
    address: ConstantExpression & { opcode: 'getelementptr' },
    [base, ...indices]: Constant[],
    mapper: Mapper,
  ): Constant {
    const { types } = mapper.target;
    const whole = base.type.kind === 'pointer' ? base.type.pointee : undefined;
    const offset = whole && isUntyped(address) ? constantOffsetOf(address) : undefined;
    const path = offset !== undefined && offset >= 0 ? pathToOffset(this.input.dataLayout, whole!, offset) : undefined;
    if (path?.indices.every((index) => index < 2 ** 31)) {
      const numbers = path.indices.map((index) => constantInt(types.i32, index));
      return constantElementPointer(whole!, base, numbers, address.flags());
    }
    const indexed = this.types(mapper).ofShape(this.inference.contentOf(address, address.sourceElementType!));
    const wanted = withShapeOf(base.type, inSpaceOf(scalarTypeOf(base.type), types.pointer(indexed)));
    return constantElementPointer(indexed, retypeConstant(base, wanted), indices, address.flags());
  }

  private types(mapper: Mapper): PointeeTypes {
    return (this.pointeeTypes ??= new PointeeTypes(this.inference, mapper));
  }
}

function elementTypeOf(type: Type): Type {
  return type.kind === 'array' || type.kind === 'vector' ? type.element : type;
}
