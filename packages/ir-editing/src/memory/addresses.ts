/** Takes addresses apart into a base and an offset, and builds them from those. */
import {
  type Builder,
  type Constant,
  constantCast,
  constantElementPointer,
  constantInt,
  type InstructionOf,
  isConstant,
  isSized,
  type PointerType,
  type Type,
  type Value,
} from '@gpuir/ir-core';
import type { Address } from './intrinsics.js';

/** `constant` plus each index times its stride, in bytes. */
export interface Offset {
  readonly constant: bigint;
  readonly terms: readonly { readonly index: Value; readonly stride: number }[];
}

/** What a `getelementptr` adds to its pointer. Undefined for vectors of addresses, and where a size is not whole bytes. */
export function offsetOf(instruction: InstructionOf<'getelementptr'>): Offset | undefined {
  if (instruction.type.kind !== 'pointer') return undefined;
  const { dataLayout } = instruction.type.types.module;
  const bits = dataLayout.indexBits(instruction.type.addressSpace);
  const terms: { index: Value; stride: number }[] = [];
  let constant = 0n;
  let type: Type | undefined;
  for (const index of instruction.indexOperands()) {
    if (type?.kind === 'struct' && index.kind === 'int') {
      constant += BigInt(dataLayout.fieldOffsetsOf(type)[Number(index.unsigned)]);
      type = type.fields[Number(index.unsigned)];
      continue;
    }
    const outer: Type | undefined = type;
    type = outer?.kind === 'array' || outer?.kind === 'vector' ? outer.element : instruction.sourceElementType;
    if (!hasFixedSize(type)) return undefined;
    const stride = outer?.kind === 'vector' ? dataLayout.laneStrideOf(outer) : dataLayout.allocSizeOf(type);
    if (stride !== dataLayout.allocSizeOf(type)) return undefined;
    if (index.kind === 'int') constant += index.signed * BigInt(stride);
    else terms.push({ index, stride });
  }
  return { constant: BigInt.asIntN(bits, constant), terms };
}

const fixedSizes = new WeakMap<Type, boolean>();

/** Whether the data layout can say how many bytes the type takes. */
export function hasFixedSize(type: Type): boolean {
  if (type.kind === 'vector') return !type.scalable;
  if (type.kind === 'array') return hasFixedSize(type.element) && Number.isSafeInteger(type.length);
  if (type.kind !== 'struct') return type.kind !== 'target' && isSized(type);
  if (!isSized(type)) return false;
  if (!fixedSizes.has(type)) fixedSizes.set(type, type.fields.every(hasFixedSize));
  return fixedSizes.get(type)!;
}

/** Unreachable code may compute an address from itself. */
const MOST_STEPS = 64;

/** The value that instructions compute this address from, by casts and `getelementptr`. */
export function baseOf(pointer: Value): Value {
  let base = pointer;
  for (let step = 0; step < MOST_STEPS && base.kind === 'instruction'; step++) {
    if (base.opcode !== 'getelementptr' && base.opcode !== 'bitcast' && base.opcode !== 'addrspacecast') break;
    base = base.operand(0);
  }
  return base;
}

/** The alignment that is left `offset` bytes past an address that has `alignment`. */
export function alignmentAt(alignment: number, offset: number): number {
  let left = alignment;
  while (offset % left !== 0) left /= 2;
  return left;
}

/** The address of a `type` that lies `offset` bytes into the object at `address`. */
export function addressAt(builder: Builder, address: Address, offset: number, type: Type): Address {
  const { types } = type;
  const alignment = alignmentAt(address.alignment, offset);
  let { pointer } = address;
  const { addressSpace, pointee } = pointer.type as PointerType;
  const wanted = types.pointer(type, addressSpace);
  if (offset === 0 && pointer.type === wanted) return { pointer, alignment };
  if (pointee !== undefined) {
    // Members are named by their indices where the types allow, as a front end would.
    if ((pointer.kind === 'instruction' || pointer.kind === 'expression') && pointer.opcode === 'bitcast')
      pointer = pointer.operand(0);
    const object = (pointer.type as PointerType).pointee!;
    const path = hasFixedSize(object)
      ? membersAt(object, offset).find((member) => member.type === type)?.path
      : undefined;
    if (path !== undefined) {
      const indices = [0, ...path].map((index) => constantInt(types.i32, index));
      return { pointer: path.length === 0 ? pointer : step(builder, object, pointer, indices), alignment };
    }
  }
  if (offset !== 0) {
    const bytes = castPointer(builder, pointer, types.pointer(types.i8, addressSpace));
    pointer = step(builder, types.i8, bytes, [
      constantInt(types.integer(types.module.dataLayout.indexBits(addressSpace)), offset),
    ]);
  }
  return { pointer: castPointer(builder, pointer, wanted), alignment };
}

function step(builder: Builder, type: Type, pointer: Value, indices: readonly Constant[]): Value {
  if (isConstant(pointer)) return constantElementPointer(type, pointer, indices, ['inbounds']);
  return builder.getelementptr(type, pointer, indices, { flags: ['inbounds'] });
}

/** The same address as a pointer of another type, or in another address space. */
export function castPointer(builder: Builder, pointer: Value, type: PointerType): Value {
  if (pointer.type === type) return pointer;
  const opcode = (pointer.type as PointerType).addressSpace === type.addressSpace ? 'bitcast' : 'addrspacecast';
  return isConstant(pointer) ? constantCast(opcode, pointer, type) : builder.cast(opcode, pointer, type);
}

/** The members of a type that start at `offset`, at every depth, the outermost first. The type itself starts at 0. */
export function membersAt(whole: Type, offset: number): { type: Type; path: number[] }[] {
  const { dataLayout } = whole.types.module;
  const members: { type: Type; path: number[] }[] = [];
  const path: number[] = [];
  for (let type = whole, rest = offset; rest < dataLayout.allocSizeOf(type);) {
    if (rest === 0) members.push({ type, path: [...path] });
    if (type.kind === 'array') {
      const stride = dataLayout.allocSizeOf(type.element);
      path.push(Math.floor(rest / stride));
      [type, rest] = [type.element, rest % stride];
    } else if (type.kind === 'struct') {
      const offsets = dataLayout.fieldOffsetsOf(type);
      const index = lastAtMost(offsets, rest);
      path.push(index);
      [type, rest] = [type.fields[index], rest - offsets[index]];
    } else {
      break;
    }
  }
  return members;
}

/** The index of the last of the ascending numbers that is at most `limit`. The first must be. */
export function lastAtMost(numbers: readonly number[], limit: number): number {
  let low = 0;
  for (let high = numbers.length; high - low > 1;) {
    const middle = (low + high) >>> 1;
    if (numbers[middle] <= limit) low = middle;
    else high = middle;
  }
  return low;
}
