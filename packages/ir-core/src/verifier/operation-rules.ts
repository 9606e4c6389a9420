/** The type rules of the operations that are both instructions and constant expressions. */
import { FLAG_BITS } from '../instructions/flags.js';
import type { InstructionDetail } from '../instructions/instruction-details.js';
import * as Form from '../instructions/form.js';
import { FLOAT_PREDICATES, INTEGER_PREDICATES, type OpcodeInfo } from '../instructions/opcodes.js';
import {
  compareResultType,
  elementPointerType,
  indexedMemberType,
  type OperandList,
  vectorResultType,
} from '../instructions/result-types.js';
import { mayBeLlvm37 } from '../releases/dialect.js';
import { isSized, scalarTypeOf } from '../types/type-queries.js';
import type { PointerType, Type, VectorType } from '../types/type.js';
import type { Value } from '../values/value.js';
import { holdsFloats } from './argument-rules.js';
import type { Problem } from './faults.js';
import { mismatchMessage, OPAQUE_HINT } from './mismatch.js';

/** An instruction or a constant expression. */
export interface Operation extends OperandList {
  readonly type: Type;
  readonly _info: OpcodeInfo;
  readonly _flags: number;
  readonly _secondType: Type | null;
  readonly _detail: InstructionDetail;
}

export function checkOperation(operation: Operation): Problem {
  switch (operation._info.form) {
    case Form.Binary:
    case Form.Unary:
      return checkArithmetic(operation);
    case Form.Cast:
      return checkCast(operation._info, operation._operand(0).type, operation.type);
    case Form.Compare:
      return checkCompare(operation);
    case Form.Select:
      return checkSelect(operation);
    case Form.GetElementPointer:
      return checkElementPointer(operation);
    case Form.Vector:
      return checkVectorOperation(operation);
    case Form.Aggregate:
      return checkAggregateOperation(operation);
    default:
      return `${operation._info.name} cannot be a constant expression`;
  }
}

export function requireType(what: string, actual: Type, wanted: Type | string): Problem {
  if (actual === wanted) return undefined;
  return typeof wanted === 'string' ? wanted : mismatchMessage(what, actual, wanted);
}

/** With typed pointers, the pointer must point to the type that the instruction names. */
export function requirePointee(pointer: PointerType, type: Type): Problem {
  if (pointer.pointee === undefined || pointer.pointee === type) return undefined;
  return `the pointer has the type ${pointer}, which does not point to ${type}${OPAQUE_HINT}`;
}

/** Since LLVM 21, no argument or result may be a struct without a body. */
export function isOpaqueValueType(type: Type): boolean {
  return type.kind === 'struct' && type.opaque && type.types.module.dialect.oldest >= 21;
}

/** Fast-math flags on a phi, a select or a call need a floating-point result. */
export function checkFastMath({ _flags, type }: Operation): Problem {
  if ((_flags & FLAG_BITS.fast) === 0) return undefined;
  return holdsFloats(type) ? undefined : `fast-math flags do not apply to ${type}`;
}

function checkArithmetic(operation: Operation): Problem {
  const { type, _info: info } = operation;
  if (info.takes !== undefined && scalarTypeOf(type).kind !== info.takes) {
    return `${info.name} needs ${info.takes === 'float' ? 'floating-point' : info.takes} operands, not ${type}`;
  }
  if (type.kind === 'label' || type.kind === 'token' || type.kind === 'metadata') return `cannot ${info.name} ${type}`;
  const last = operation._operand(operation._operandCount - 1);
  return requireType('an operand', operation._operand(0).type, type) ?? requireType('an operand', last.type, type);
}

function haveSameShape(a: Type, b: Type): boolean {
  if (a.kind !== 'vector' || b.kind !== 'vector') return a.kind !== 'vector' && b.kind !== 'vector';
  return a.length === b.length && a.scalable === b.scalable;
}

function checkCast(info: OpcodeInfo, from: Type, to: Type): Problem {
  if (info.name === 'bitcast' ? isValidBitcast(from, to) : isValidConversion(info, from, to)) return undefined;
  return `cannot ${info.name} ${from} to ${to}`;
}

function isValidConversion(info: OpcodeInfo, from: Type, to: Type): boolean {
  const source = scalarTypeOf(from);
  const result = scalarTypeOf(to);
  if (source.kind !== info.takes || result.kind !== info.gives || !haveSameShape(from, to)) return false;
  if (info.name === 'ptrtoaddr' && source.kind === 'pointer' && result.kind === 'integer')
    return result.bits === from.types.module.dataLayout.indexBits(source.addressSpace);
  if (source.kind === 'pointer') return result.kind !== 'pointer' || source.addressSpace !== result.addressSpace;
  if (info.resize === undefined || result.kind === 'pointer') return true;
  return info.resize === 'narrower' ? result.bits < source.bits : result.bits > source.bits;
}

function isValidBitcast(from: Type, to: Type): boolean {
  const source = scalarTypeOf(from);
  const result = scalarTypeOf(to);
  if (source.kind === 'byte' ? result.kind === 'pointer' : result.kind === 'byte' && source.kind === 'pointer') {
    return from.types.module.dataLayout.bitSizeOf(from) === from.types.module.dataLayout.bitSizeOf(to);
  }
  if (source.kind === 'pointer' || result.kind === 'pointer') {
    const lanes = (type: Type): number => (type.kind === 'vector' ? (type.scalable ? -1 : 1) * type.length : 1);
    const areBothPointers = source.kind === 'pointer' && result.kind === 'pointer';
    return areBothPointers && source.addressSpace === result.addressSpace && lanes(from) === lanes(to);
  }
  if (from.kind === 'target') return to.kind === 'target';
  return primitiveBits(from) !== 0 && primitiveBits(from) === primitiveBits(to);
}

/** Negative for a scalable vector, so that it matches only another. */
function primitiveBits(type: Type): number {
  if (type.kind === 'integer' || type.kind === 'float' || type.kind === 'byte') return type.bits;
  if (type.kind === 'vector') return (type.scalable ? -1 : 1) * type.length * primitiveBits(type.element);
  return type.kind === 'x86_mmx' ? 64 : type.kind === 'x86_amx' ? 8192 : 0;
}

function checkCompare(operation: Operation): Problem {
  const type = operation._operand(0).type;
  const kind = scalarTypeOf(type).kind;
  const name = operation._info.name;
  if (name === 'icmp' ? kind !== 'integer' && kind !== 'pointer' : kind !== 'float')
    return `${name} cannot compare ${type}`;
  const predicates: readonly unknown[] = name === 'icmp' ? INTEGER_PREDICATES : FLOAT_PREDICATES;
  if (!predicates.includes(operation._detail)) return `${name} has no predicate '${operation._detail as string}'`;
  return (
    requireType('the second operand', operation._operand(1).type, type) ??
    requireType('the result', operation.type, compareResultType(type))
  );
}

function checkSelect(operation: Operation): Problem {
  const { type } = operation;
  const condition = operation._operand(0).type;
  if (type.kind === 'token' || type.kind === 'label' || type.kind === 'metadata')
    return `select cannot choose between ${type}s`;
  if (condition !== type.types.i1 && condition !== compareResultType(type)) {
    return mismatchMessage('the condition', condition, compareResultType(type));
  }
  return (
    requireType('the first value', operation._operand(1).type, type) ??
    requireType('the second value', operation._operand(2).type, type) ??
    checkFastMath(operation)
  );
}

function checkElementPointer(operation: Operation): Problem {
  const source = operation._secondType!;
  const type = elementPointerType(source, operation);
  if (typeof type === 'string') return type;
  if (!isSized(source) && (operation._operandCount > 1 || !mayBeLlvm37(source.types.module.dialect)))
    return `getelementptr cannot index ${source}, which has no size`;
  const base = scalarTypeOf(operation._operand(0).type) as PointerType;
  return requirePointee(base, source) ?? requireType('the result', operation.type, type);
}

function checkVectorOperation(operation: Operation): Problem {
  const name = operation._info.name;
  const problem = requireType('the result', operation.type, vectorResultType(name, operation));
  if (problem !== undefined) return problem;
  const vector = operation._operand(0).type as VectorType;
  const last = operation._operand(operation._operandCount - 1);
  if (name === 'shufflevector') {
    return requireType('the second vector', operation._operand(1).type, vector) ?? checkMask(last, vector);
  }
  if (last.type.kind !== 'integer') return `the index of ${name} must be an integer, not ${last.type}`;
  return name === 'insertelement' ? requireType('the element', operation._operand(1).type, vector.element) : undefined;
}

function checkMask(mask: Value, vector: VectorType): Problem {
  const type = mask.type as VectorType;
  if (type.element !== type.types.i32 || type.scalable !== vector.scalable)
    return `${type} is not a shuffle mask for ${vector}`;
  if (mask.kind === 'zero' || mask.kind === 'undef' || mask.kind === 'poison') return undefined;
  const lanes =
    mask.kind === 'aggregate' ? mask.elements : mask.kind === 'splat' && !type.scalable ? [mask.element] : undefined;
  const isValid = (lane: Value): boolean =>
    lane.kind === 'int' ? lane.unsigned < 2 * vector.length : lane.kind === 'undef' || lane.kind === 'poison';
  return lanes?.every(isValid) ? undefined : 'a shuffle mask must be a constant whose lanes are in range';
}

function checkAggregateOperation(operation: Operation): Problem {
  const aggregate = operation._operand(0).type;
  const member = indexedMemberType(aggregate, operation._detail as number[]);
  if (operation._operandCount === 1) return requireType('the result', operation.type, member);
  return (
    requireType('the inserted value', operation._operand(1).type, member) ??
    requireType('the result', operation.type, aggregate)
  );
}
