/** The types of a buffer's values: their sizes, and how one is read from and written to bytes. */
import type { ElementType } from '@gpuir/ir-analysis';
import { halfFromBits, halfToBits } from './small-floats.js';

/** The values of a buffer. Those of type `f16` are given by their bits, in a `Uint16Array`. */
export type TypedArray =
  | (Int8Array | Int16Array | Int32Array | BigInt64Array)
  | (Uint8Array | Uint16Array | Uint32Array | BigUint64Array)
  | (Float32Array | Float64Array);

export interface ElementRow {
  readonly bytes: number;
  readonly array: new (buffer: ArrayBufferLike, offset?: number, length?: number) => TypedArray;
  read(view: DataView, at: number): number | bigint;
  write(view: DataView, at: number, value: number | bigint): void;
}

const whole = (value: number | bigint): bigint => (typeof value === 'bigint' ? value : BigInt(Math.trunc(value)));
const write8: ElementRow['write'] = (view, at, value) => view.setInt8(at, Number(value));
const write16: ElementRow['write'] = (view, at, value) => view.setInt16(at, Number(value), true);
const write32: ElementRow['write'] = (view, at, value) => view.setInt32(at, Number(value), true);
const write64: ElementRow['write'] = (view, at, value) => view.setBigInt64(at, whole(value), true);

export const ELEMENT_TYPES: Readonly<Record<ElementType, ElementRow>> = {
  i8: { bytes: 1, array: Int8Array, read: (view, at) => view.getInt8(at), write: write8 },
  u8: { bytes: 1, array: Uint8Array, read: (view, at) => view.getUint8(at), write: write8 },
  i16: { bytes: 2, array: Int16Array, read: (view, at) => view.getInt16(at, true), write: write16 },
  u16: { bytes: 2, array: Uint16Array, read: (view, at) => view.getUint16(at, true), write: write16 },
  i32: { bytes: 4, array: Int32Array, read: (view, at) => view.getInt32(at, true), write: write32 },
  u32: { bytes: 4, array: Uint32Array, read: (view, at) => view.getUint32(at, true), write: write32 },
  i64: { bytes: 8, array: BigInt64Array, read: (view, at) => view.getBigInt64(at, true), write: write64 },
  u64: { bytes: 8, array: BigUint64Array, read: (view, at) => view.getBigUint64(at, true), write: write64 },
  f16: {
    bytes: 2,
    array: Uint16Array,
    read: (view, at) => halfFromBits(view.getUint16(at, true)),
    write: (view, at, value) => view.setUint16(at, halfToBits(Number(value)), true),
  },
  f32: {
    bytes: 4,
    array: Float32Array,
    read: (view, at) => view.getFloat32(at, true),
    write: (view, at, value) => view.setFloat32(at, Number(value), true),
  },
  f64: {
    bytes: 8,
    array: Float64Array,
    read: (view, at) => view.getFloat64(at, true),
    write: (view, at, value) => view.setFloat64(at, Number(value), true),
  },
};

export const ELEMENT_TYPE_NAMES = Object.keys(ELEMENT_TYPES) as ElementType[];

export function isFloatElement(type: ElementType): boolean {
  return type.startsWith('f');
}

/** The size in bytes of one value. */
export function sizeOfElement(type: ElementType): number {
  return ELEMENT_TYPES[type].bytes;
}

export function bytesOf(array: ArrayBufferView): Uint8Array {
  return new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
}

export function viewOf(array: ArrayBufferView): DataView {
  return new DataView(array.buffer, array.byteOffset, array.byteLength);
}
