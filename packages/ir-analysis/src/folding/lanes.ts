/** Moves between constants and the scalars that arithmetic works on, one vector lane at a time. */
import {
  type Constant,
  constantFloatFromBits,
  constantInt,
  constantSplat,
  elementOf,
  poison,
  splatValueOf,
  type Type,
  type Value,
} from '@gpuir/ir-core';
import { type Flagged, NO_FLAGS, type NumberType, type Scalar } from '../arithmetic/scalar.js';
import { buildAggregate } from '../offsets/constant-bytes.js';

/** The bits of an integer or a float. */
export function numberOf(value: Value): bigint | undefined {
  return value.kind === 'int' ? value.unsigned : value.kind === 'float' ? value.bits : undefined;
}

export function constantOf(type: NumberType, value: Scalar): Constant {
  if (value === 'poison') return poison(type);
  return type.kind === 'integer' ? constantInt(type, value) : constantFloatFromBits(type, value);
}

/** The number with these bits, in every lane if the type is a vector. */
export function filledWith(type: Type, bits: bigint): Constant {
  if (type.kind === 'vector') return constantSplat(type, constantOf(type.element as NumberType, bits));
  return constantOf(type as NumberType, bits);
}

/**
 * The flags to fold under. Where poison cannot be written they are ignored, which is always allowed: shaders
 * count on `fdiv fast 1.0, 0.0` being infinity, as DXC makes it, and `undef` would lose that.
 */
export function flagsToHonour(operation: Flagged & { readonly type: Type }): Flagged {
  return operation.type.types.module.dialect.poison ? operation : NO_FLAGS;
}

/** Folds scalars with `fold`, and vectors lane by lane. A scalar operand of a vector operation is repeated. */
export function mapLanes(
  type: Type,
  operands: readonly Constant[],
  fold: (lanes: readonly Constant[]) => Constant | undefined,
): Constant | undefined {
  if (type.kind !== 'vector') return fold(operands);
  const foldLane = (pick: (vector: Constant) => Constant | undefined): Constant | undefined => {
    const lanes = operands.map((operand) => (operand.type.kind === 'vector' ? pick(operand) : operand));
    return lanes.every((lane) => lane !== undefined) ? fold(lanes) : undefined;
  };
  const splat = foldLane(splatValueOf);
  if (splat !== undefined) return constantSplat(type, splat);
  return buildAggregate(type, (index) => foldLane((vector) => elementOf(vector, index)));
}
