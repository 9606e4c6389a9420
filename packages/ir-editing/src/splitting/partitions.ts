/**
 * Cuts a slot into partitions, and gives each a type. It is cut wherever an access starts or ends, except inside an
 * access that cannot be done in pieces. Copies, fills and integers can.
 */
import { type InstructionOf, isAggregateType, type Type } from '@gpuir/ir-core';
import { lastAtMost, membersAt } from '../memory/addresses.js';
import { areLanes, integerOfSize, isPlain, sizeOf } from './pieces.js';
import type { Slice } from './slices.js';

/** In bytes. Wider integers are not made, and longer vectors are not shuffled. */
const WIDEST_INTEGER = 16;
const LONGEST_VECTOR = 1024;
/** Each copy or fill becomes one for every partition that it covers. More than this for each access is not worth it. */
const MOST_PIECES_EACH = 16;
const PIECES_ALLOWED = 4096;

/** Some bytes of a slot that become a slot of their own. */
export interface Partition {
  readonly start: number;
  readonly end: number;
  /** Those that overlap it. */
  readonly slices: Slice[];
  type: Type;
  /** Whether every access to it can become a load or a store of `type`, so that it can be promoted. */
  isScalar: boolean;
}

/** The partitions that some access touches, in order. Undefined if there would be too many pieces. */
export function partitionsOf(alloca: InstructionOf<'alloca'>, slices: readonly Slice[]): Partition[] | undefined {
  const cuts = cutsOf(slices);
  const { i8 } = alloca.type.types;
  const all = cuts
    .slice(1)
    .map((end, i): Partition => ({ start: cuts[i], end, slices: [], type: i8, isScalar: false }));
  let allowed = PIECES_ALLOWED + MOST_PIECES_EACH * slices.length;
  for (const slice of slices) {
    if (slice.start === slice.end) continue;
    for (let i = lastAtMost(cuts, slice.start); cuts[i] < slice.end; i++, allowed--) all[i].slices.push(slice);
    if (allowed < 0) return undefined;
  }
  const partitions = all.filter((partition) => partition.slices.length > 0);
  for (const partition of partitions) chooseType(partition, alloca.allocatedType);
  return partitions;
}

function cutsOf(slices: readonly Slice[]): number[] {
  const edges = new Set(slices.flatMap(({ start, end }) => (start === end ? [] : [start, end])));
  const whole = slices.filter((slice) => !isSplittable(slice)).sort((a, b) => a.start - b.start);
  let [next, reach] = [0, 0];
  return [...edges]
    .sort((a, b) => a - b)
    .filter((edge) => {
      for (; next < whole.length && whole[next].start < edge; next++) reach = Math.max(reach, whole[next].end);
      return edge >= reach;
    });
}

/** DXIL has only the usual widths of integer, so there none is cut or joined. */
function allowsAnyWidth(type: Type): boolean {
  return type.types.module.dialect.family !== 'dxil';
}

function isSplittable({ access, type }: Slice): boolean {
  if (access.opcode === 'call' || type === undefined) return true;
  return (
    access.isSimple &&
    type.kind === 'integer' &&
    isPlain(type) &&
    sizeOf(type) <= WIDEST_INTEGER &&
    allowsAnyWidth(type)
  );
}

function chooseType(partition: Partition, slotType: Type): void {
  const { start, end, slices } = partition;
  const size = end - start;
  const natural = membersAt(slotType, start).findLast((member) => sizeOf(member.type) === size)?.type;
  const accessed = slices.flatMap((slice) =>
    slice.type && slice.start === start && slice.end === end ? slice.type : [],
  );
  // An integer is the last choice: a pointer loses its origin in one, and a vector its lanes.
  const candidates = new Set([...accessed.filter(({ kind }) => kind !== 'integer'), ...accessed]);
  if (natural !== undefined && !isAggregateType(natural)) candidates.add(natural);
  const isCopiedOnly = slices.every((slice) => slice.type === undefined);
  const fitsInteger = isCopiedOnly ? [1, 2, 4, 8].includes(size) && !holdsPointer(slotType) : size <= WIDEST_INTEGER;
  if (fitsInteger && allowsAnyWidth(slotType)) candidates.add(integerOfSize(slotType, size));
  const scalar = [...candidates].find((type) => slices.every((slice) => canServe(type, partition, slice)));
  partition.isScalar = scalar !== undefined;
  const fits = natural !== undefined && slotType.types.module.dataLayout.allocSizeOf(natural) >= size;
  partition.type = scalar ?? (fits ? natural : slotType.types.array(slotType.types.i8, size));
}

/** Whether the slice's part of the partition can be had from a value of `type`. */
function canServe(type: Type, partition: Partition, slice: Slice): boolean {
  if (slice.access.opcode !== 'call' && !slice.access.isSimple) return false;
  const offset = Math.max(0, slice.start - partition.start);
  const size = Math.min(slice.end, partition.end) - partition.start - offset;
  const isWhole = size === partition.end - partition.start;
  if (isWhole && slice.type === type) return true;
  if (!isPlain(type) || !isPlain(slice.type ?? type)) return false;
  if (!allowsAnyWidth(type)) {
    if (isWhole)
      return slice.type === undefined || [type, slice.type].every(({ kind }) => kind === 'integer' || kind === 'float');
    return type.kind === 'vector' && slice.type === type.element && areLanes(type, offset, size);
  }
  return sizeOf(type) <= (isWhole || areLanes(type, offset, size) ? LONGEST_VECTOR : WIDEST_INTEGER);
}

const pointerHolders = new WeakMap<Type, boolean>();

function holdsPointer(type: Type): boolean {
  if (type.kind === 'array' || type.kind === 'vector') return holdsPointer(type.element);
  if (type.kind !== 'struct') return type.kind === 'pointer';
  if (!pointerHolders.has(type)) pointerHolders.set(type, type.fields.some(holdsPointer));
  return pointerHolders.get(type)!;
}
