/** Reads one field of a debug-info record into what the text has, or gives undefined where the text has nothing. */
import type { DebugKeywords, Metadata, MetadataField } from '@gpuir/ir-core';
import type { DebugConstantFamily, DebugFieldKind } from '@gpuir/ir-core/internal';
import type { BitRecord } from '../../bitstream/record.js';
import { type Coding, SIGNING_BITS, sizeIsMetadataBit } from '../../records/debug-layouts.js';
import { requireWidth } from '../values/numbers.js';
import type { MetadataTable } from './metadata-table.js';

export interface FieldSource {
  readonly record: BitRecord;
  readonly metadata: MetadataTable;
  readonly release: number;
  /** What the producer calls this constant, or these flags. */
  keywordsOf(family: DebugConstantFamily, code: number): DebugKeywords | undefined;
}

export interface FieldPlace {
  readonly node: string;
  readonly name: string;
  readonly index: number;
  readonly family: DebugConstantFamily | undefined;
  /** It is printed even when it has its default. */
  readonly always: boolean;
  /** The lower half of what the record has where the text has nothing. */
  readonly absent: number;
}

export type FieldReader = (source: FieldSource, place: FieldPlace) => MetadataField | undefined;

const SIGNED_FIXED = 0x0d;
const AUTO_VARIABLE = 0x100;
const RATIONAL = 2;

/** A bigint only where a number would not be exact. */
export function exact(value: bigint): number | bigint {
  return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

export function unsignedAt(record: BitRecord, index: number): number | bigint {
  return record.isWide(index) ? exact(record.bigAt(index)) : record.at(index) >>> 0;
}

function unlessZero(value: number | bigint, place: FieldPlace): number | bigint | undefined {
  return value === 0 && !place.always ? undefined : value;
}

function isLeftOut(record: BitRecord, { index, always, absent }: FieldPlace): boolean {
  return !always && record.at(index) === absent && (absent !== 0 || !record.isWide(index));
}

function readString({ record, metadata }: FieldSource, place: FieldPlace): string | undefined {
  const field = record.at(place.index);
  return field !== 0 ? metadata.string(field - 1) : place.always ? '' : undefined;
}

function readMetadata({ record, metadata }: FieldSource, place: FieldPlace): Metadata | null | undefined {
  return metadata.orNull(record.at(place.index)) ?? (place.always ? null : undefined);
}

function readKeyword(source: FieldSource, place: FieldPlace): MetadataField | undefined {
  const { record, release } = source;
  const { name } = place;
  const code = record.at(place.index);
  if (code === place.absent && !place.always) return undefined;
  if (name === 'spFlags' ? code === 0 : name === 'emissionKind' && release < 3.9) return code;
  return source.keywordsOf(place.family!, code) ?? code >>> 0;
}

/** The lowest bit is the sign, and a negative number has its other bits inverted. */
function rotatedAt(record: BitRecord, index: number): bigint {
  const field = record.bigAt(index);
  return field & 1n ? ~(field >> 1n) : field >> 1n;
}

function wideAt(record: BitRecord, index: number, words: number, bits: number, signed: boolean): number | bigint {
  record.cursor = index;
  const value = record.nextWords(words);
  return exact(signed ? BigInt.asIntN(requireWidth(record, bits), value) : value);
}

/** A fixed-point type ends with two wide integers, each after a field that has its words and its width. */
function readRatio({ record }: FieldSource, place: FieldPlace): MetadataField | undefined {
  const wordsAt = (index: number): number => Number(record.bigAt(index) >> 32n);
  const index = place.name === 'numerator' ? place.index : place.index + 1 + wordsAt(place.index);
  if (place.name === 'denominator') {
    // LLVM 23 has three more fields after it, for the type's place in the source.
    for (let i = index + 1 + wordsAt(index); i < record.length; i++) {
      if (record.at(i) !== 0) throw record.unknown(`field ${i} of ${place.node}`);
    }
  }
  if (record.at(7) !== RATIONAL) return undefined;
  return wideAt(record, index + 1, wordsAt(index), record.at(index), record.at(5) === SIGNED_FIXED);
}

export const FIELD_READERS: Readonly<Record<DebugFieldKind | Coding, FieldReader>> = {
  // One for each kind of field.
  metadata: readMetadata,
  keyword: readKeyword,
  number: ({ record }, place) => (isLeftOut(record, place) ? undefined : unsignedAt(record, place.index)),
  boolean: ({ record }, place) => (isLeftOut(record, place) ? undefined : record.at(place.index) !== 0),
  string: readString,
  bound(source, place) {
    const bound = readMetadata(source, place);
    return bound?.kind === 'value' && bound.value.kind === 'int' ? exact(bound.value.signed) : bound;
  },
  operands({ record, metadata }, { index }) {
    const operands = Array.from({ length: record.length - index }, (_, i) => metadata.orNull(record.at(index + i)));
    return { kind: 'operands', operands };
  },

  // The exceptions.
  optionalString: readString,
  secondBit: ({ record }, { index }) => (record.at(index) & 2) !== 0 || undefined,
  plusOne: ({ record }, { index }) => (record.at(index) === 0 ? undefined : (record.at(index) - 1) >>> 0),
  signed32: ({ record }, place) => unlessZero(record.at(place.index), place),
  signed64: ({ record }, place) => unlessZero(exact(BigInt.asIntN(64, record.bigAt(place.index))), place),
  rotated: ({ record }, place) => unlessZero(exact(rotatedAt(record, place.index)), place),
  ratio: readRatio,
  taggedArgument: ({ record }, { index }) => record.at(index) >>> 0 || (record.at(1) === AUTO_VARIABLE ? undefined : 0),
  enumerator({ record }, { index }) {
    const value = rotatedAt(record, index);
    return exact(record.at(0) & 2 ? BigInt.asUintN(64, value) : value);
  },
  wideEnumerator: ({ record }, { index }) =>
    wideAt(record, 3, record.length - 3, record.at(index), !(record.at(0) & 2)),
  /** Since LLVM 21 a size or an offset is metadata, and a flag of the record says so. */
  size(source, place) {
    const { record } = source;
    const isMetadata = (record.at(0) & sizeIsMetadataBit(place.node)) !== 0;
    if (!isMetadata) return unlessZero(unsignedAt(record, place.index), place);
    const size = readMetadata(source, place);
    return size?.kind === 'value' && size.value.kind === 'int' ? unlessZero(exact(size.value.unsigned), place) : size;
  },
  /** A virtual function shows even index 0. The virtuality is in the field before. */
  virtualIndex({ record, release }, { index }) {
    const isShown = record.at(index) !== 0 || (release >= 3.9 && (record.at(index - 1) & 3) !== 0);
    return isShown ? record.at(index) >>> 0 : undefined;
  },
  expressionBound(source, place) {
    const bound = readMetadata(source, place);
    if (bound?.kind !== 'node' || bound.name !== 'DIExpression' || bound.fields.length !== 2) return bound;
    const [operation, value] = bound.fields;
    const isConstant =
      typeof operation === 'object' && operation?.kind === 'keywords' && operation.words[0] === 'DW_OP_consts';
    return isConstant ? exact(BigInt.asIntN(64, BigInt(value as number | bigint))) : bound;
  },
  signing({ record }, place) {
    const schema = record.at(place.index);
    if (schema === 0) return undefined;
    const [shift, width] = SIGNING_BITS[place.name];
    const bits = (schema >>> shift) & ((1 << width) - 1);
    return width === 1 ? bits === 1 : unlessZero(bits, place);
  },
};
