/** Reads a constant as memory holds it: a value of any type at any byte offset, in either byte order. */
import {
  type Constant,
  constantAggregate,
  constantCast,
  constantFloatFromBits,
  constantInt,
  elementOf,
  isAggregateType,
  isNullValue,
  isSized,
  memberCountOf,
  memberTypeOf,
  nullValue,
  poison,
  scalarTypeOf,
  type Type,
  undef,
} from '@gpuir/ir-core';
import { leafCountOf, memberIndexAt, memberOffsetOf } from './members.js';
import { isScalable } from './pointer-offsets.js';

/** No constant with more members than this is put together piece by piece. */
export const MOST_MEMBERS = 4096;

/** Nor is any number or vector with more bits than this worked out. */
const MOST_BITS = 2 ** 18;

/**
 * Whether values of the type are worked out. A vast number or vector is not, since an old dialect would spell it out.
 * Nor is LLVM 23's byte type, which may hold part of a pointer, or a pointer whose `null` is not zero.
 */
export function isFoldable(type: Type): boolean {
  if (type.kind === 'pointer') return !type.types.module.dataLayout.isNullAllOnes(type.addressSpace);
  if (type.kind !== 'vector') return type.kind !== 'byte' && (type.kind !== 'integer' || type.bits <= MOST_BITS);
  const { element, length } = type;
  return (
    length <= MOST_MEMBERS && (element.kind === 'integer' ? length * element.bits <= MOST_BITS : isFoldable(element))
  );
}

/**
 * The bits of a number, or of a vector of numbers as `bitcast` to an integer gives them. An `undef` or `poison`
 * part counts as zero, which it may be.
 */
export function bitsOf(constant: Constant): bigint | undefined {
  if (constant.kind === 'int') return constant.unsigned;
  if (constant.kind === 'float') return constant.type.format === 'ppc_fp128' ? undefined : constant.bits;
  const type = constant.type;
  if (constant.kind === 'undef' || constant.kind === 'poison' || isNullValue(constant)) return 0n;
  if (type.kind !== 'vector' || type.scalable || type.length > MOST_MEMBERS) return undefined;
  const layout = type.types.module.dataLayout;
  const width = BigInt(layout.bitSizeOf(type.element));
  let bits = 0n;
  for (let i = 0; i < type.length; i++) {
    const element = elementOf(constant, layout.bigEndian ? i : type.length - 1 - i);
    const lane = element && bitsOf(element);
    if (lane === undefined) return undefined;
    bits = (bits << width) | lane;
  }
  return bits;
}

/** The number, null pointer or vector that has these bits. */
export function constantFromBits(type: Type, bits: bigint): Constant | undefined {
  if (type.kind === 'integer') return constantInt(type, bits);
  if (type.kind === 'float') return type.format === 'ppc_fp128' ? undefined : constantFloatFromBits(type, bits);
  if (type.kind === 'pointer') return bits === 0n ? nullValue(type) : undefined;
  if (type.kind !== 'vector' || type.scalable || type.length > MOST_MEMBERS) return undefined;
  const layout = type.types.module.dataLayout;
  const width = layout.bitSizeOf(type.element);
  return buildAggregate(type, (i) => {
    const position = layout.bigEndian ? type.length - 1 - i : i;
    return constantFromBits(type.element, BigInt.asUintN(width, bits >> BigInt(position * width)));
  });
}

/** The struct, array or vector whose members `memberAt` gives, unless it declines one or there are too many. */
export function buildAggregate(type: Type, memberAt: (index: number) => Constant | undefined): Constant | undefined {
  const count = memberCountOf(type);
  if (count > MOST_MEMBERS || (type.kind === 'vector' && type.scalable)) return undefined;
  const members: Constant[] = [];
  for (let i = 0; i < count; i++) {
    const member = memberAt(i);
    if (member === undefined) return undefined;
    members.push(member);
  }
  return constantAggregate(type, members);
}

/** Whether `zeroinitializer`, `undef` and `poison` are all constants of the type. */
export function isPlainData(type: Type): boolean {
  const kind = scalarTypeOf(type).kind;
  return kind === 'integer' || kind === 'float' || kind === 'pointer' || kind === 'array' || kind === 'struct';
}

/**
 * What a load of `type` gives, `offset` bytes into memory that holds `initializer`. Padding reads as zero.
 * Undefined if the load is out of bounds, or takes an address apart. The cost is that of the value read.
 */
export function readConstant(initializer: Constant, offset: number, type: Type): Constant | undefined {
  if (offset === 0 && initializer.type === type) return initializer;
  const isReadable = (each: Type): boolean => isPlainData(each) && isSized(each) && !isScalable(each);
  if (!isFoldable(type) || !isReadable(type) || !isReadable(initializer.type)) return undefined;
  const layout = type.types.module.dataLayout;
  const size = layout.storeSizeOf(type);
  if (offset < 0 || offset + size > layout.storeSizeOf(initializer.type)) return undefined;

  // Go down to the smallest member that holds all of it.
  let holder = initializer;
  let rest = offset;
  while (isAggregateType(holder.type) && holder.type !== type) {
    const index = memberIndexAt(holder.type, rest);
    const member = elementOf(holder, index);
    if (member === undefined) break;
    const start = memberOffsetOf(holder.type, index);
    if (rest - start + size > layout.storeSizeOf(member.type)) break;
    holder = member;
    rest -= start;
  }
  if (holder.type === type) return holder;
  if (holder.kind === 'undef') return undef(type);
  if (holder.kind === 'poison') return poison(type);
  if (isZeroBytes(holder) && !holdsOtherNull(type)) return nullValue(type);
  if (isAggregateType(type)) {
    if (leafCountOf(type) > MOST_MEMBERS) return undefined;
    return buildAggregate(type, (i) => readConstant(holder, rest + memberOffsetOf(type, i), memberTypeOf(type, i)!));
  }
  if (holder.type.kind === 'pointer' && type.kind === 'pointer') {
    return holder.type.addressSpace === type.addressSpace ? constantCast('bitcast', holder, type) : undefined;
  }
  const stride = paddedStrideOf(type);
  if (stride !== undefined)
    return buildAggregate(type, (i) => readConstant(holder, rest + i * stride, scalarTypeOf(type)));
  const holderStride = paddedStrideOf(holder.type);
  if (holderStride !== undefined && rest % holderStride === 0 && type === scalarTypeOf(holder.type)) {
    return elementOf(holder, rest / holderStride);
  }
  // LLVM leaves open where the spare bits of an `i1` or an `i20` lie, so only a load of that very type is known.
  if (size > MOST_MEMBERS * 8 || layout.bitSizeOf(type) !== size * 8) return undefined;
  const bytes = new Uint8Array(size);
  if (!copyBytes(holder, -rest, bytes)) return undefined;
  if (!layout.bigEndian) bytes.reverse();
  return constantFromBits(
    type,
    bytes.reduce((bits, byte) => (bits << 8n) | BigInt(byte), 0n),
  );
}

/** Whether there is a pointer in it whose `null` is not zero. */
function holdsOtherNull(type: Type): boolean {
  const layout = type.types.module.dataLayout;
  if (!layout.text.includes('o')) return false;
  if (type.kind === 'struct') return [...new Set(type.fields)].some(holdsOtherNull);
  if (type.kind === 'array' || type.kind === 'vector') return holdsOtherNull(type.element);
  return type.kind === 'pointer' && layout.isNullAllOnes(type.addressSpace);
}

function isZeroBytes(constant: Constant): boolean {
  return isNullValue(constant) && !holdsOtherNull(constant.type);
}

/** The distance between the lanes of a vector, if memory holds them with padding between, as DXC's may. */
function paddedStrideOf(type: Type): number | undefined {
  if (type.kind !== 'vector') return undefined;
  const layout = type.types.module.dataLayout;
  const stride = layout.laneStrideOf(type);
  return stride !== undefined && stride * 8 > layout.bitSizeOf(type.element) ? stride : undefined;
}

/** Writes the part of `constant` that falls within `window`, where its first byte belongs at `start`. */
function copyBytes(constant: Constant, start: number, window: Uint8Array): boolean {
  const type = constant.type;
  const layout = type.types.module.dataLayout;
  const size = layout.storeSizeOf(type);
  if (start + size <= 0 || isZeroBytes(constant)) return true;
  if (constant.kind === 'undef' || constant.kind === 'poison') return true;
  if (isAggregateType(type)) {
    for (let i = Math.max(memberIndexAt(type, -start), 0); i < memberCountOf(type); i++) {
      const memberStart = start + memberOffsetOf(type, i);
      if (memberStart >= window.length) break;
      const member = elementOf(constant, i);
      if (member === undefined || !copyBytes(member, memberStart, window)) return false;
    }
    return true;
  }
  const bits = isFoldable(type) && layout.bitSizeOf(type) === size * 8 ? bitsOf(constant) : undefined;
  if (bits === undefined) return false;
  for (let i = Math.max(-start, 0); i < size && start + i < window.length; i++) {
    window[start + i] = Number((bits >> BigInt(8 * (layout.bigEndian ? size - 1 - i : i))) & 0xffn);
  }
  return true;
}
