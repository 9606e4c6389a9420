/** Gives a word its meanings, the first time that a module uses it as a keyword. */
import { type Flag, limits, type Opcode, type Type, type TypeTable } from '@gpuir/ir-core';
import { ATTRIBUTES, FLAG_BITS, OPCODES } from '@gpuir/ir-core/internal';
import type { Word } from './words.js';

// prettier-ignore
const SIMPLE_TYPES = [
  'void', 'label', 'metadata', 'token', 'x86_mmx', 'x86_amx', 'half', 'bfloat', 'float', 'double', 'x86_fp80', 'fp128',
  'ppc_fp128',
];

/** What a keyword means in any module. */
interface Meaning extends Pick<Word, 'keyword' | 'opcode' | 'flagBits' | 'attribute'> {
  readonly typeIn: ((types: TypeTable) => Type | null) | null;
}

/** Shared by all modules, which matters when they are many and small. Damaged input must not make it grow for ever. */
const meanings = new Map<string, Meaning>();
const MOST_MEANINGS = 4096;

export function classifyKeyword(word: Word, types: TypeTable): void {
  let meaning = meanings.get(word.text);
  if (meaning === undefined) {
    meaning = meaningOf(word.text);
    if (meanings.size < MOST_MEANINGS) meanings.set(meaning.keyword, meaning);
  }
  word.keyword = meaning.keyword;
  word.opcode = meaning.opcode;
  word.flagBits = meaning.flagBits;
  word.attribute = meaning.attribute;
  word.type = meaning.typeIn?.(types) ?? null;
}

function meaningOf(text: string): Meaning {
  // A property key is an internalised string, so comparing it with a literal compares two addresses.
  const holder: Record<string, null> = Object.create(null);
  holder[text] = null;
  const keyword = Object.keys(holder)[0];
  return {
    keyword,
    opcode: Object.hasOwn(OPCODES, keyword) ? OPCODES[keyword as Opcode] : null,
    flagBits: Object.hasOwn(FLAG_BITS, keyword) ? FLAG_BITS[keyword as Flag] : 0,
    attribute: ATTRIBUTES.get(keyword) ?? null,
    typeIn: typeNamed(keyword),
  };
}

function typeNamed(keyword: string): Meaning['typeIn'] {
  if (SIMPLE_TYPES.includes(keyword)) return (types) => types[keyword as 'void'];
  if (keyword === 'ptr') return (types) => (types.module.dialect.opaquePointers ? types._opaquePointer(0) : null);
  const bits = /^[ib]\d+$/.test(keyword) ? Number(keyword.slice(1)) : 0;
  if (bits < 1 || bits > limits.integerWidth) return null;
  return keyword[0] === 'i' ? (types) => types.integer(bits) : (types) => types.byte(bits);
}
