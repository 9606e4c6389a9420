/** Reads integers, floating-point numbers and ranges from a record's fields. */
import {
  type Constant,
  constantFloatFromBits,
  constantInt,
  type FloatType,
  type IntegerType,
  limits,
} from '@gpuir/ir-core';
import type { BitRecord } from '../../bitstream/record.js';

/** One signed word. A type wider than that is filled with zeros. */
export function readInteger(record: BitRecord, type: IntegerType): Constant {
  if (record.isWide(record.cursor) || record.at(record.cursor) === 1 || type.bits > 64) {
    return constantInt(type, BigInt.asUintN(64, record.nextSigned()));
  }
  const field = record.next();
  return constantInt(type, field & 1 ? -(field >>> 1) : field >>> 1);
}

/** By type, upper half and lower half. Each body repeats its constants, and bigints are slow. */
const knownFloats = new WeakMap<FloatType, Map<number, Map<number, Constant>>>();

function readShortFloat(record: BitRecord, type: FloatType): Constant {
  const index = record.cursor;
  const low = record.next();
  const high = record.highAt(index);
  let byHigh = knownFloats.get(type);
  if (byHigh === undefined) knownFloats.set(type, (byHigh = new Map()));
  let byLow = byHigh.get(high);
  if (byLow === undefined) byHigh.set(high, (byLow = new Map()));
  let constant = byLow.get(low);
  if (constant === undefined) byLow.set(low, (constant = constantFloatFromBits(type, record.bigAt(index))));
  return constant;
}

export function readFloat(record: BitRecord, type: FloatType): Constant {
  if (type.bits <= 64) return readShortFloat(record, type);
  const first = record.nextBig();
  const second = record.nextBig();
  // Of x87's 80 bits the top 64 come first; of 128 bits, the bottom 64.
  return constantFloatFromBits(type, type.bits === 80 ? (first << 16n) | (second & 0xffffn) : first | (second << 64n));
}

/** An element of a packed array or vector, which is its plain bits. */
export function readElement(record: BitRecord, type: IntegerType | FloatType): Constant {
  if (type.kind === 'float') return readShortFloat(record, type);
  return constantInt(type, record.isWide(record.cursor) ? record.nextBig() : record.next() >>> 0);
}

export function requireWidth(record: BitRecord, bits: number): number {
  if (bits < 1 || bits > limits.integerWidth) throw record.error(`there is no integer type of ${bits >>> 0} bits`);
  return bits;
}

/** The signed bounds of a range of integers of that width. */
export function readRange(record: BitRecord, bits: number): { start: bigint; end: bigint } {
  if (requireWidth(record, bits) <= 64) {
    return { start: BigInt.asIntN(bits, record.nextSigned()), end: BigInt.asIntN(bits, record.nextSigned()) };
  }
  const counts = record.nextBig();
  const start = BigInt.asIntN(bits, record.nextWords(Number(BigInt.asUintN(32, counts))));
  return { start, end: BigInt.asIntN(bits, record.nextWords(Number(counts >> 32n))) };
}
