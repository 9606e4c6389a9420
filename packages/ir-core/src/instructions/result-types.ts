/** The result types that follow from operands. Each function returns a message when there is none. */
import { splatValueOf } from '../constants/constant-queries.js';
import { isAggregateType, memberTypeOf, scalarTypeOf, withShapeOf } from '../types/type-queries.js';
import type { Type } from '../types/type.js';
import type { Value } from '../values/value.js';

/** Operands in order: an instruction or a constant expression. */
export interface OperandList {
  readonly _operandCount: number;
  _operand(index: number): Value;
}

/** Presents an array as an `OperandList`. */
export function operandListOf(operands: readonly Value[]): OperandList {
  return { _operandCount: operands.length, _operand: (index) => operands[index] };
}

export function compareResultType(operandType: Type): Type {
  return withShapeOf(operandType, operandType.types.i1);
}

/** The operands are the base pointer and then the indices. */
export function elementPointerType(sourceElementType: Type, operands: OperandList): Type | string {
  let shape = operands._operand(0).type;
  const base = scalarTypeOf(shape);
  if (base.kind !== 'pointer') return `the base of getelementptr must be a pointer, not ${shape}`;
  let indexed = sourceElementType;
  for (let i = 1; i < operands._operandCount; i++) {
    const index = operands._operand(i);
    const indexType = index.type;
    if (indexType.kind !== 'integer') {
      if (indexType.kind !== 'vector' || indexType.element.kind !== 'integer') {
        return `a getelementptr index must be an integer, not ${indexType}`;
      }
      if (shape.kind === 'vector' && (shape.length !== indexType.length || shape.scalable !== indexType.scalable)) {
        return 'the vectors in a getelementptr must all have the same length';
      }
      shape = indexType;
    }
    if (i === 1) continue;
    const member = indexed.kind === 'array' || indexed.kind === 'vector' ? indexed.element : fieldAt(indexed, index);
    if (member === undefined) return `invalid getelementptr indices: index ${i} selects no member of ${indexed}`;
    indexed = member;
  }
  return withShapeOf(shape, base.pointee === undefined ? base : base.types.pointer(indexed, base.addressSpace));
}

function fieldAt(type: Type, index: Value): Type | undefined {
  const number = index.kind === 'int' ? index : splatValueOf(index);
  if (type.kind !== 'struct' || number?.kind !== 'int' || number.type.bits !== 32) return undefined;
  return type.fields[Number(number.unsigned)];
}

/** The type that `extractvalue` or `insertvalue` reaches. */
export function indexedMemberType(aggregate: Type, indices: readonly number[]): Type | string {
  let type = aggregate;
  if (indices.length === 0) return 'expected an index';
  for (const index of indices) {
    const member: Type | undefined = isAggregateType(type) ? memberTypeOf(type, index) : undefined;
    if (member === undefined) return `invalid indices: ${type} has no member ${index}`;
    type = member;
  }
  return type;
}

/** The operands are those of `extractelement`, `insertelement` or `shufflevector`. */
export function vectorResultType(opcode: string, operands: OperandList): Type | string {
  const vector = operands._operand(0).type;
  if (vector.kind !== 'vector') return `${opcode} needs a vector, not ${vector}`;
  if (opcode === 'extractelement') return vector.element;
  if (opcode === 'insertelement') return vector;
  const mask = operands._operand(2).type;
  return mask.kind === 'vector' ? withShapeOf(mask, vector.element) : `a shuffle mask must be a vector, not ${mask}`;
}
