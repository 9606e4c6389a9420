/** Turns values into bytes and back, as the data layout says. */
import type { DataLayout, Type } from '@gpuir/ir-core';
import type { Machine } from '../machine/machine.js';
import { reinterpret } from '../operations/bit-casts.js';
import { type Datum, hasMembers, isList, type Lane, membersOf, Pointer, undecided } from '../values/datum.js';
import { type Cell, POISON_CELL, type Settled } from './contents.js';

const BYTES = Array.from({ length: 256 }, (_, byte) => BigInt(byte));

/** Where a member starts. */
export function memberOffsetOf(type: Type, index: number, layout: DataLayout): number {
  if (type.kind === 'struct') return layout.fieldOffsetsOf(type)[index];
  if (type.kind === 'array') return index * layout.allocSizeOf(type.element);
  return type.kind === 'vector' ? index * layout.laneStrideOf(type)! : 0;
}

/** The integer that a vector is stored as, if its lanes are not whole bytes. */
function packedTypeOf(type: Type, layout: DataLayout): Type | undefined {
  if (type.kind !== 'vector' || layout.laneStrideOf(type) !== undefined) return undefined;
  return type.types.integer(layout.bitSizeOf(type));
}

/** The bytes that storing the value writes. Padding is undef. */
export function encode(datum: Datum, type: Type, machine: Machine): Cell[] {
  const cells = new Array<Cell>(machine.layout.storeSizeOf(type));
  if (isList(datum)) cells.fill(machine.undefCell);
  encodeInto(cells, 0, datum, type, machine);
  return cells;
}

function encodeInto(cells: Cell[], start: number, datum: Datum, type: Type, machine: Machine): void {
  const { layout } = machine;
  if (!isList(datum)) return encodeLane(cells, start, datum, layout.bitSizeOf(type), layout.bigEndian);
  const packed = packedTypeOf(type, layout);
  if (packed) return encodeInto(cells, start, reinterpret(datum, type, packed), packed, machine);
  membersOf(type, (member, index) => {
    encodeInto(cells, start + memberOffsetOf(type, index, layout), datum[index], member, machine);
    return 0n;
  });
}

function encodeLane(cells: Cell[], start: number, lane: Lane, width: number, bigEndian: boolean): void {
  const size = Math.ceil(width / 8);
  let [bits, mask] = [0, 0];
  for (let index = 0; index < size; index++) {
    const at = start + (bigEndian ? size - 1 - index : index);
    if (lane === 'poison') cells[at] = POISON_CELL;
    else if (lane instanceof Pointer) cells[at] = { kind: 'fragment', pointer: lane, index, width };
    else {
      // Arithmetic on a bigint allocates, so bytes are taken from it four at a time.
      if (index % 4 === 0) {
        bits = wordOf(typeof lane === 'bigint' ? lane : lane.bits, index);
        mask = typeof lane === 'bigint' ? 0 : wordOf(lane.mask, index);
      }
      const shift = (index % 4) * 8;
      cells[at] = ((bits >>> shift) & 0xff) | (((mask >>> shift) & 0xff) << 8);
    }
  }
}

function wordOf(bits: bigint, byteIndex: number): number {
  return Number(BigInt.asUintN(32, byteIndex === 0 ? bits : bits >> BigInt(byteIndex * 8)));
}

/** The value that loading these bytes gives. */
export function decode(cells: readonly Cell[], type: Type, machine: Machine, start = 0): Datum {
  if (!hasMembers(type)) return decodeLane(cells, start, type, machine);
  const packed = packedTypeOf(type, machine.layout);
  if (packed) return reinterpret(decodeLane(cells, start, packed, machine), packed, type);
  return membersOf(type, (member, index) =>
    decode(cells, member, machine, start + memberOffsetOf(type, index, machine.layout)),
  );
}

function decodeLane(cells: readonly Cell[], start: number, type: Type, machine: Machine): Lane {
  const { layout } = machine;
  const width = layout.bitSizeOf(type);
  const size = Math.ceil(width / 8);
  const first = cells[start];
  if (typeof first !== 'number') {
    if (first.kind === 'unread') first.source.settle(first.offset, type);
    // A target's handle, such as an image, is held as a pointer.
    const mayPoint = type.kind === 'pointer' || type.kind === 'target';
    const pointer = mayPoint ? wholePointerOf(cells, start, size, layout.bigEndian) : undefined;
    if (pointer) return pointer;
  }
  let [bits, mask, word] = [0n, 0n, 0];
  for (let index = size - 1; index >= 0; index--) {
    const cell = cells[start + (layout.bigEndian ? size - 1 - index : index)];
    const byte = typeof cell === 'number' ? cell : byteOf(settled(cell), machine);
    if (byte === POISON_CELL) return 'poison';
    if (byte > 0xff) mask |= BYTES[byte >>> 8] << BigInt(index * 8);
    word = word * 256 + (byte & 0xff);
    if (index % 4 !== 0) continue;
    bits = bits === 0n ? BigInt(word) : (bits << 32n) | BigInt(word);
    word = 0;
  }
  return width % 8 === 0 ? undecided(bits, mask) : undecided(BigInt.asUintN(width, bits), BigInt.asUintN(width, mask));
}

function wholePointerOf(cells: readonly Cell[], start: number, size: number, bigEndian: boolean): Pointer | undefined {
  let pointer: Pointer | undefined;
  for (let index = 0; index < size; index++) {
    const cell = settled(cells[start + (bigEndian ? size - 1 - index : index)]);
    if (typeof cell === 'number' || cell.index !== index || cell.pointer !== (pointer ??= cell.pointer))
      return undefined;
  }
  return pointer;
}

export function settled(cell: Cell): Settled {
  return typeof cell !== 'number' && cell.kind === 'unread' ? cell.source.settle(cell.offset, undefined) : cell;
}

/** The cell as a number. Part of a pointer becomes part of its address. */
export function byteOf(cell: Settled, machine: Machine): number {
  if (typeof cell === 'number') return cell;
  return Number((machine.memory.addressOf(cell.pointer, cell.width) >> BigInt(cell.index * 8)) & 0xffn);
}
