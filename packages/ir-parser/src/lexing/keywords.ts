/** Gives a word its meanings, the first time that it is met as a keyword. */
import { type Flag, limits, type Opcode, type Type, type TypeTable } from '@gpuir/ir-core';
import { ATTRIBUTES, FLAG_BITS, OPCODES } from '@gpuir/ir-core/internal';
import type { Word } from './words.js';

const SIMPLE_TYPES = [
  ...['void', 'label', 'metadata', 'token', 'x86_mmx', 'x86_amx'],
  ...['half', 'bfloat', 'float', 'double', 'x86_fp80', 'fp128', 'ppc_fp128'],
];

export function classifyKeyword(word: Word, types: TypeTable): void {
  // A property key is an internalised string, so comparing it with a literal compares two addresses.
  const keyword = (word.keyword = Object.keys({ [word.text]: 0 })[0]);
  if (Object.hasOwn(OPCODES, keyword)) word.opcode = OPCODES[keyword as Opcode];
  if (Object.hasOwn(FLAG_BITS, keyword)) word.flagBits = FLAG_BITS[keyword as Flag];
  word.attribute = ATTRIBUTES.get(keyword) ?? null;
  word.type = typeNamed(keyword, types);
}

function typeNamed(keyword: string, types: TypeTable): Type | null {
  if (SIMPLE_TYPES.includes(keyword)) return types[keyword as 'void'];
  if (keyword === 'ptr') return types.module.dialect.opaquePointers ? types._opaquePointer(0) : null;
  const bits = /^i\d+$/.test(keyword) ? Number(keyword.slice(1)) : 0;
  return bits >= 1 && bits <= limits.integerWidth ? types.integer(bits) : null;
}
