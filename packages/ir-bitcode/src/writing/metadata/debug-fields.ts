/** Stores one field of a debug-info node in its record. */
import {
  constantInt,
  debugConstant,
  debugConstantValue,
  type DebugOperands,
  type Metadata,
  type MetadataField,
  type MetadataNode,
  ValueAsMetadata,
} from '@gpuir/ir-core';
import type { DebugFieldKind } from '@gpuir/ir-core/internal';
import { wordsOf } from '../../bitstream/fields.js';
import { type Coding, SIGNING_BITS, sizeIsMetadataBit } from '../../records/debug-layouts.js';
import type { Target } from '../target.js';
import { Unwritable } from '../unwritable.js';

/** A number, or what the record names: a string, other metadata, or nothing. */
export type Slot = number | bigint | string | Metadata | null;

export interface NodeRecord {
  readonly target: Target;
  readonly node: MetadataNode;
  readonly slots: Slot[];
}

export type FieldWriter = (record: NodeRecord, index: number, field: MetadataField, name: string) => void;

/** Marks the language of a compile unit as one of DWARF 6's names. */
const VERSIONED_LANGUAGE = 2n ** 63n;

export function numberOf(field: MetadataField): number | bigint {
  if (typeof field === 'number' || typeof field === 'bigint') return field;
  if (typeof field === 'boolean') return Number(field);
  const isKeywords = typeof field === 'object' && field?.kind === 'keywords';
  const value = isKeywords ? debugConstantValue(field) : undefined;
  if (value !== undefined) return value;
  throw new Unwritable(
    isKeywords ? `${field.words.join(' | ')} has no known number` : 'a field of debug info must be a number',
  );
}

function isMetadata(field: MetadataField | undefined): field is Metadata {
  return typeof field === 'object' && field !== null && field.kind !== 'keywords' && field.kind !== 'operands';
}

/** A number stands for an `i64` constant. */
function metadataOf({ target }: NodeRecord, field: MetadataField): Slot {
  if (field === null || typeof field === 'string' || isMetadata(field)) return field;
  return ValueAsMetadata.of(constantInt(target.module.types.i64, numberOf(field)));
}

/** For a field that could hold only a number until release `since`. */
function plainNumber({ target, node }: NodeRecord, field: MetadataField, name: string, since: number): bigint {
  if (isMetadata(field)) target.requireSince(since, `metadata in field '${name}' of ${node.name}`);
  return BigInt(numberOf(field ?? 0));
}

/** The lowest bit is the sign, and a negative number has its other bits inverted. */
function rotated(value: bigint): bigint {
  const signed = BigInt.asIntN(64, value);
  return signed < 0n ? ~(signed << 1n) : signed << 1n;
}

/** The narrowest multiple of 64 bits that holds it, and its words, each with its sign in its lowest bit. */
function wideInteger(value: bigint, isUnsigned: boolean): { bits: number; words: bigint[] } {
  const needed = (value < 0n ? ~value : value).toString(2).length + (isUnsigned ? 0 : 1);
  const bits = 64 * Math.ceil(needed / 64);
  const words = wordsOf(value, bits).map((word) => BigInt.asIntN(64, word));
  return { bits, words: words.map((word) => (word < 0n ? (-word << 1n) | 1n : word << 1n)) };
}

const storeNumber: FieldWriter = ({ slots }, index, field) => void (slots[index] = numberOf(field));
const storeMetadata: FieldWriter = (record, index, field) => void (record.slots[index] = metadataOf(record, field));

export const FIELD_WRITERS: Readonly<Record<DebugFieldKind | Coding, FieldWriter>> = {
  // One for each kind of field.
  metadata: storeMetadata,
  bound: storeMetadata,
  number: storeNumber,
  boolean: storeNumber,
  keyword({ slots }, index, field, name) {
    slots[index] = name === 'sourceLanguageName' ? BigInt(numberOf(field)) | VERSIONED_LANGUAGE : numberOf(field);
  },
  string: (record, index, field) => storeMetadata(record, index, field === '' ? null : field, ''),
  operands({ slots }, _, field) {
    for (const operand of (field as DebugOperands).operands) slots.push(operand);
  },

  // The exceptions.
  optionalString: storeMetadata,
  signed32: storeNumber,
  taggedArgument: storeNumber,
  virtualIndex: storeNumber,
  secondBit: ({ slots }, index, field) => void (slots[index] = Number(slots[index]) | (Number(numberOf(field)) << 1)),
  plusOne: ({ slots }, index, field) => void (slots[index] = Number(numberOf(field)) + 1),
  signed64: (record, index, field, name) => void (record.slots[index] = plainNumber(record, field, name, 7)),
  rotated: (record, index, field, name) => void (record.slots[index] = rotated(plainNumber(record, field, name, 11))),
  enumerator({ slots, target }, index, field) {
    const value = BigInt(numberOf(field));
    if (value < -(2n ** 63n) || value >= 2n ** 64n) target.requireSince(11, 'enumerator of more than 64 bits');
    slots[index] = rotated(value);
  },
  wideEnumerator({ slots, node }, index, field) {
    const { bits, words } = wideInteger(BigInt(numberOf(field)), node.get('isUnsigned') === true);
    slots[index] = bits;
    for (const word of words) slots.push(word);
  },
  size(record, index, field) {
    const { slots, node, target } = record;
    if (!isMetadata(node.get('size')) && !isMetadata(node.get('offset')))
      return void (slots[index] = numberOf(field ?? 0));
    target.requireSince(21, `metadata as the size or the offset of ${node.name}`);
    slots[0] = Number(slots[0]) | sizeIsMetadataBit(node.name);
    slots[index] = metadataOf(record, field);
  },
  expressionBound({ slots, target }, index, field) {
    if (field === null || isMetadata(field)) return void (slots[index] = field);
    slots[index] = target.module.debugNode('DIExpression', [debugConstant('DW_OP_consts'), numberOf(field)]);
  },
  signing({ slots }, index, field, name) {
    slots[index] = Number(slots[index]) | (Number(numberOf(field)) << SIGNING_BITS[name][0]);
  },
  // Both are stored even if the text has neither, so `addRatio` does it.
  ratio() {},
};

/** A fixed-point type ends with two wide integers, each after a field that has its words and its width. */
export function addRatio({ slots, node }: NodeRecord): void {
  for (const name of ['numerator', 'denominator']) {
    const { bits, words } = wideInteger(BigInt(numberOf(node.get(name) ?? 0)), false);
    slots.push((BigInt(words.length) << 32n) | BigInt(bits));
    for (const word of words) slots.push(word);
  }
}

/** Text may still give a subprogram the four fields that LLVM 8 packed into `spFlags`. Each is its shift. */
export const FORMER_SUBPROGRAM_FLAGS = { virtuality: 0, isLocal: 2, isDefinition: 3, isOptimized: 4 } as const;

export function subprogramFlagsOf(node: MetadataNode): number {
  return Object.entries(FORMER_SUBPROGRAM_FLAGS).reduce(
    (flags, [name, shift]) => flags | (Number(numberOf(node.get(name) ?? name === 'isDefinition')) << shift),
    0,
  );
}
