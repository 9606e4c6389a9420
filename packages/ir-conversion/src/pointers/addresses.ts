/** Turns an offset in bytes back into the indices that reach it through a type. */
import type { ElementPointer } from '@gpuir/ir-analysis';
import { type DataLayout, isAggregateType, isSized, type Type } from '@gpuir/ir-core';

/** The indices of a `getelementptr` after the first, and the type that they reach. */
export interface Path {
  readonly indices: readonly number[];
  readonly type: Type;
}

/** Whether it only counts bytes, as `getelementptr i8` does, or strides of them, as `getelementptr [4 x i8]` does. */
export function isUntyped(address: ElementPointer): boolean {
  const type = address.sourceElementType!;
  const unit = type.kind === 'array' ? type.element : type;
  return address.operandCount === 2 && unit === type.types.i8 && address.type.kind === 'pointer';
}

/** The zeros that lead from `type` to a first member for which `isWanted` holds. Vectors are not entered. */
export function leadingPath(type: Type, isWanted: (type: Type) => boolean): Path | undefined {
  const indices: number[] = [];
  let current: Type | undefined = type;
  while (current !== undefined && !isWanted(current)) {
    indices.push(0);
    current = current.kind === 'array' ? current.element : current.kind === 'struct' ? current.fields[0] : undefined;
  }
  return current && { indices, type: current };
}

/**
 * The way to the member that starts `offset` bytes into an array of `type`: to one of the type `wanted` if there is
 * one, and else to the outermost. Its first index is that of the array's element.
 */
export function pathToOffset(layout: DataLayout, type: Type, offset: number, wanted?: Type): Path | undefined {
  const size = isSized(type) && !hasUnknownSize(type) ? layout.allocSizeOf(type) : 0;
  if (size === 0) return undefined;
  const indices = [Math.floor(offset / size)];
  let [current, rest] = [type, offset - indices[0] * size];
  while (rest !== 0) {
    if (!isAggregateType(current)) return undefined;
    if (current.kind === 'array') {
      const stride = layout.allocSizeOf(current.element);
      const index = Math.floor(rest / stride);
      if (!(index < current.length)) return undefined;
      indices.push(index);
      [current, rest] = [current.element, rest - index * stride];
    } else {
      const offsets = layout.fieldOffsetsOf(current);
      const index = offsets.findLastIndex((start) => start <= rest);
      if (index < 0) return undefined;
      indices.push(index);
      [current, rest] = [current.fields[index], rest - offsets[index]];
    }
  }
  const further = leadingPath(current, (each) => each === wanted);
  return { indices: [...indices, ...(further?.indices ?? [])], type: further?.type ?? current };
}

/** Whether a type that has a size has one that is known only at run time. */
export function hasUnknownSize(type: Type): boolean {
  return leadingPath(type, (each) => each.kind === 'vector' && each.scalable) !== undefined;
}
