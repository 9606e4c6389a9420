/** Where the members of a struct or an array lie in memory. A leaf is any member that is neither: vectors are leaves. */
import { type ArrayType, isAggregateType, memberTypeOf, type StructType, type Type } from '@gpuir/ir-core';

/** A part of an aggregate, at any depth. */
export interface Member {
  readonly type: Type;
  /** In bytes, from the start of the whole aggregate. */
  readonly offset: number;
  /** The path to it, as `extractvalue` takes it. */
  readonly indices: readonly number[];
}

/** Where member `index` starts within its parent. */
export function memberOffsetOf(type: ArrayType | StructType, index: number): number {
  const layout = type.types.module.dataLayout;
  return type.kind === 'struct' ? layout.fieldOffsetsOf(type)[index] : index * layout.allocSizeOf(type.element);
}

/** The last member that starts at or before `offset`, or -1. For an array it may be past the end. */
export function memberIndexAt(type: ArrayType | StructType, offset: number): number {
  const layout = type.types.module.dataLayout;
  if (type.kind === 'array') {
    const stride = layout.allocSizeOf(type.element);
    return stride === 0 ? -1 : Math.floor(offset / stride);
  }
  const offsets = layout.fieldOffsetsOf(type);
  let [low, high] = [0, offsets.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (offsets[middle] <= offset) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** The member of type `wanted`, or else the leaf, that starts exactly at `offset`. It may be the whole of `type`. */
export function memberAt(type: Type, offset: number, wanted?: Type): Member | undefined {
  const indices: number[] = [];
  let current = type;
  let rest = offset;
  while (current !== wanted && isAggregateType(current)) {
    const index = memberIndexAt(current, rest);
    const member = memberTypeOf(current, index);
    if (member === undefined) return undefined;
    rest -= memberOffsetOf(current, index);
    indices.push(index);
    current = member;
  }
  return rest === 0 && current === (wanted ?? current) ? { type: current, offset, indices } : undefined;
}

const leafCounts = new WeakMap<StructType, number>();

/** How many leaves the type has, without visiting them. */
export function leafCountOf(type: Type): number {
  if (type.kind === 'array') return type.length === 0 ? 0 : type.length * leafCountOf(type.element) || 0;
  if (type.kind !== 'struct') return 1;
  let count = leafCounts.get(type);
  if (count === undefined) {
    count = type.fields.reduce((sum, field) => sum + leafCountOf(field), 0);
    if (!type.opaque) leafCounts.set(type, count);
  }
  return count;
}

/** Every leaf, depth first. A type that is no aggregate is its own leaf. Check `leafCountOf` first. */
export function leavesOf(type: Type): Member[] {
  const leaves: Member[] = [];
  const visit = (current: Type, offset: number, indices: readonly number[]): void => {
    if (!isAggregateType(current)) {
      leaves.push({ type: current, offset, indices });
    } else if (leafCountOf(current) > 0) {
      for (let i = 0, member; (member = memberTypeOf(current, i)) !== undefined; i++) {
        visit(member, offset + memberOffsetOf(current, i), [...indices, i]);
      }
    }
  };
  visit(type, 0, []);
  return leaves;
}
