/** Makes a slot for each partition, and does each access again on the slots that it overlaps. */
import {
  Builder,
  cloneInstruction,
  type InstructionOf,
  type IntegerType,
  type PointerType,
  type Type,
  undef,
  type Value,
} from '@gpuir/ir-core';
import { addressAt, alignmentAt, castPointer } from '../memory/addresses.js';
import { type Address, addressOf, buildTransfer, transferKindOf } from '../memory/intrinsics.js';
import type { Partition } from './partitions.js';
import { extractPiece, insertPiece, integerOfSize, placePiece, repeatByte, sizeOf } from './pieces.js';
import type { Slice } from './slices.js';

type Alloca = InstructionOf<'alloca'>;

/** The bytes that a slice and a partition have in common. */
interface Overlap {
  readonly partition: Partition;
  readonly slot: Alloca;
  readonly inSlice: number;
  readonly inSlot: number;
  readonly size: number;
}

/** Erases every access, and returns the new slots. A partition that is only read, or is memory that nothing reads, gets none. */
export function rewriteAccesses(
  alloca: Alloca,
  slices: readonly Slice[],
  partitions: readonly Partition[],
): Map<Partition, Alloca> {
  const slots = new Map<Partition, Alloca>();
  const overlaps = new Map<Slice, Overlap[]>(slices.map((slice) => [slice, []]));
  for (const partition of partitions.filter(isNeeded)) {
    const { start, end, type } = partition;
    const slot = Builder.before(alloca).alloca(type, {
      name: alloca.name && (partitions.length === 1 ? `${alloca.name}.whole` : `${alloca.name}.at${start}`),
      alignment: alignmentAt(alloca.alignment, start),
      addressSpace: alloca.addressSpace,
    });
    slots.set(partition, slot);
    for (const slice of partition.slices) {
      const first = Math.max(start, slice.start);
      const size = Math.min(end, slice.end) - first;
      overlaps.get(slice)!.push({ partition, slot, inSlice: first - slice.start, inSlot: first - start, size });
    }
  }
  for (const [{ access, writes }, parts] of overlaps) {
    const builder = Builder.before(access);
    if (access.opcode === 'load') access.replaceAllUsesWith(rewriteLoad(builder, access, parts));
    else if (access.opcode === 'store') for (const part of parts) rewriteStore(builder, access, part);
    else for (const part of parts) rewriteTransfer(builder, access, writes, part);
    access.erase();
  }
  return slots;
}

/** Copying bytes that were never written may leave the destination as it is. */
export function isNeeded({ slices, isScalar }: Partition): boolean {
  if (slices.some(({ access }) => access.opcode === 'load' || (access.opcode === 'store' && !access.isSimple)))
    return true;
  return slices.some(({ writes }) => writes) && (isScalar || slices.some(({ writes }) => !writes));
}

function rewriteLoad(builder: Builder, load: InstructionOf<'load'>, parts: readonly Overlap[]): Value {
  if (parts.length === 0) return undef(load.type);
  if (parts.length === 1)
    return load.isSimple ? read(builder, parts[0], load.type) : moveAccess(builder, load, parts[0]);
  return parts
    .map((part) => placePiece(builder, read(builder, part, pieceType(part)), part.inSlice, load.type as IntegerType))
    .reduce((sum, piece) => builder.binary('or', sum, piece));
}

function rewriteStore(builder: Builder, store: InstructionOf<'store'>, part: Overlap): void {
  const { value } = store;
  if (!store.isSimple) moveAccess(builder, store, part);
  else if (part.size === sizeOf(value.type)) write(builder, part, value);
  else write(builder, part, extractPiece(builder, value, part.inSlice, pieceType(part)));
}

function rewriteTransfer(builder: Builder, call: InstructionOf<'call'>, writes: boolean, part: Overlap): void {
  const byte = transferKindOf(call) === 'fill' ? call.operand(1) : undefined;
  const type = part.partition.isScalar ? pieceType(part) : call.type.types.i8;
  const other = byte ?? addressAt(builder, addressOf(call, writes ? 1 : 0), part.inSlice, type);
  if (!part.partition.isScalar) {
    const own = addressIn(builder, part, type);
    buildTransfer(builder, call.calledFunction!, writes ? own : (other as Address), writes ? other : own, part.size);
  } else if ('kind' in other) {
    write(builder, part, repeatByte(builder, other, type));
  } else if (writes) {
    write(builder, part, builder.load(type, other.pointer, { alignment: other.alignment }));
  } else {
    builder.store(read(builder, part, type), other.pointer, { alignment: other.alignment });
  }
}

/** The type in which to move the bytes of an overlap, when the access does not have one for just those. */
function pieceType({ partition: { isScalar, type }, size }: Overlap): Type {
  if (isScalar && size === sizeOf(type)) return type;
  if (!isScalar || type.kind !== 'vector' || size % sizeOf(type.element) !== 0) return integerOfSize(type, size);
  const count = size / sizeOf(type.element);
  return count === 1 ? type.element : type.types.vector(type.element, count);
}

function read(builder: Builder, part: Overlap, type: Type): Value {
  const { slot, partition } = part;
  if (partition.isScalar) return extractPiece(builder, builder.load(partition.type, slot), part.inSlot, type);
  const { pointer, alignment } = addressIn(builder, part, type);
  return builder.load(type, pointer, { alignment });
}

function write(builder: Builder, part: Overlap, value: Value): void {
  const { slot, partition } = part;
  if (!partition.isScalar) {
    const { pointer, alignment } = addressIn(builder, part, value.type);
    builder.store(value, pointer, { alignment });
  } else if (part.size === sizeOf(partition.type)) {
    builder.store(extractPiece(builder, value, 0, partition.type), slot);
  } else {
    builder.store(insertPiece(builder, builder.load(partition.type, slot), part.inSlot, value), slot);
  }
}

/** A volatile or atomic access stays as it is, in its address space too. */
function moveAccess(builder: Builder, access: InstructionOf<'load' | 'store'>, part: Overlap): Value {
  const { pointer, alignment } = addressIn(builder, part, access.accessType);
  const copy = cloneInstruction(access);
  copy.setOperand(copy.operandCount - 1, castPointer(builder, pointer, access.pointer.type as PointerType));
  copy.setAlignment(alignment);
  builder.insert(copy).takeName(access);
  return copy;
}

function addressIn(builder: Builder, { slot, inSlot }: Overlap, type: Type): Address {
  return addressAt(builder, { pointer: slot, alignment: slot.alignment }, inSlot, type);
}
