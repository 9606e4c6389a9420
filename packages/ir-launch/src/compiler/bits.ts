/** Takes scalars to their bits and back, and through them to the exact arithmetic that the interpreter uses. */
import type { Scalar as Bits } from '@gpuir/ir-analysis';
import type { Type } from '@gpuir/ir-core';
import {
  bfloatFromBits,
  bfloatToBits,
  doubleFromWords,
  floatFromBits,
  floatToBits,
  halfFromBits,
  halfToBits,
  highWordOf,
  lowWordOf,
} from '../numbers/small-floats.js';
import { highOfBigInt, highOfNumber, lowOfBigInt, toBigInt } from '../numbers/word-pairs.js';
import { type Atom, type Code, isLiteral, literal, valueOfLiteral } from './code.js';
import { bitsOf, formatOf, formOf, type Scalar, scalarTypesOf, wrapWord } from './scalars.js';

/**
 * The 32-bit words of a scalar, the lowest first. A 64-bit address is its allocation times 2^40, plus its offset. One
 * in the group's address space has a 32-bit form even so, since CUDA cuts those to 32 bits.
 */
export function wordsOf(code: Code, { type, parts }: Scalar): Atom[] {
  const word = (text: string): Atom => code.define('i', text);
  const [first, second] = parts;
  switch (formOf(type)) {
    case 'word':
    case 'pair':
      return [...parts];
    case 'big':
      return Array.from({ length: Math.ceil(bitsOf(type) / 32) }, (_, i) =>
        word(code.call(lowOfBigInt, `${first} >> ${32 * i}n`)),
      );
    case 'pointer': {
      if (bitsOf(type) > 32 && !code.program.isGroupPointer(type))
        return [word(`${first} | 0`), word(`((${second} << 8) + ${code.call(highOfNumber, first)}) | 0`)];
      const { allocations } = code.program.layout;
      const base = isLiteral(second)
        ? literal(allocations[valueOfLiteral(second)]?.narrowBase ?? 0)
        : `(machine.allocations[${second}]?.narrowBase ?? 0)`;
      return [word(`(${base} + ${first}) | 0`), ...(bitsOf(type) > 32 ? ['0'] : [])];
    }
    case 'float': {
      const format = formatOf(type);
      if (format === 'double') return [word(code.call(lowWordOf, first)), word(code.call(highWordOf, first))];
      return [word(code.call(format === 'float' ? floatToBits : format === 'half' ? halfToBits : bfloatToBits, first))];
    }
  }
}

/** The scalar with these words. Bits beyond its width must be zero, and missing words are. */
export function fromWords(code: Code, type: Type, words: readonly Atom[], taint: Atom): Scalar {
  const [low = '0', high = '0'] = words;
  const scalar = (...parts: Atom[]): Scalar => ({ type, parts, taint });
  switch (formOf(type)) {
    case 'word':
      return scalar(low);
    case 'pair':
      return scalar(low, high);
    case 'big':
      return scalar(code.define('o', words.map((word, i) => `BigInt(${word} >>> 0) << ${32 * i}n`).join(' | ')));
    case 'pointer': {
      const narrow = `${code.program.bind(code.program.layout)}.allocationAt(${low})`;
      const allocation = code.define('i', `${high} === 0 ? ${narrow} : (${high} + 128) >> 8`);
      const rest = code.define('i', `(${high} - (${allocation} << 8)) | 0`);
      const narrowOffset = `${allocation} === 0 ? ${low} >>> 0 : (${low} - machine.allocations[${allocation}].narrowBase) | 0`;
      const offset = `${rest} === ${low} >> 31 ? ${low} : ${rest} * 4294967296 + (${low} >>> 0)`;
      return scalar(code.define('d', `${high} === 0 ? (${narrowOffset}) : ${offset}`), allocation);
    }
    case 'float': {
      const format = formatOf(type);
      if (format === 'double') return scalar(code.define('d', code.call(doubleFromWords, low, high)));
      const decode = format === 'float' ? floatFromBits : format === 'half' ? halfFromBits : bfloatFromBits;
      return scalar(code.define('d', code.call(decode, low)));
    }
  }
}

/** The bits of the scalars, laid end to end, as the scalars of another type. */
export function reinterpret(code: Code, sources: readonly Scalar[], type: Type): Scalar[] {
  const pieces: { start: number; bits: number; word: Atom; taint: Atom }[] = [];
  let position = 0;
  for (const source of sources) {
    const [bits, { taint }] = [bitsOf(source.type), source];
    for (const [i, word] of wordsOf(code, source).entries())
      pieces.push({ start: position + 32 * i, bits: Math.min(32, bits - 32 * i), word, taint });
    position += bits;
  }
  position = 0;
  return scalarTypesOf(type).map((scalarType) => {
    const end = position + bitsOf(scalarType);
    const words: Atom[] = [];
    const taints = new Set<Atom>();
    for (let start = position; start < end; start += 32) {
      const bits = Math.min(32, end - start);
      const inside = pieces.filter((piece) => piece.start < start + bits && piece.start + piece.bits > start);
      for (const { taint } of inside) taints.add(taint);
      const shifted = inside.map(({ word, start: at }) =>
        at === start ? word : at > start ? `${word} << ${at - start}` : `${word} >>> ${start - at}`,
      );
      const isWhole = inside.length === 1 && inside[0].start === start && inside[0].bits <= bits;
      words.push(
        isWhole ? shifted[0] : inside.length === 0 ? '0' : code.define('i', wrapWord(shifted.join(' | '), bits)),
      );
    }
    position = end;
    // As with memory, a value that is partly written counts as written, since the rest may be padding.
    const taint = taints.size > 1 ? code.define('i', [...taints].join(' && ')) : ([...taints][0] ?? '0');
    return fromWords(code, scalarType, words, taint);
  });
}

/** An expression for the scalar's bits, as an unsigned `bigint`. */
export function bigIntOf(code: Code, scalar: Scalar): string {
  if (formOf(scalar.type) === 'big') return scalar.parts[0];
  const [low, high = '0'] = wordsOf(code, scalar);
  return code.call(toBigInt, low, high);
}

/** The scalar with the low bits of a `bigint`. */
export function fromBigInt(code: Code, type: Type, text: string, taint: Atom): Scalar {
  const bits = code.define('o', `BigInt.asUintN(${bitsOf(type)}, ${text})`);
  if (formOf(type) === 'big') return { type, parts: [bits], taint };
  const words = [lowOfBigInt, highOfBigInt].map((half) => code.define('i', code.call(half, bits)));
  return fromWords(code, type, words, taint);
}

/** The slow way to compute anything: on `bigint` bits. Poison, and a result that is not specified, give zero. */
export function computeExactly(
  code: Code,
  compute: (operands: bigint[]) => Bits | readonly Bits[] | string | undefined,
  types: readonly Type[],
  operands: readonly Scalar[],
): Scalar[] {
  const host = (...bits: bigint[]): bigint[] => {
    const results = [compute(bits)].flat();
    return types.map((_, i) => (typeof results[i] === 'bigint' ? results[i] : 0n));
  };
  const results = code.define('o', code.call(host, ...operands.map((operand) => bigIntOf(code, operand))));
  const taint = code.join(...operands.map((operand) => operand.taint));
  return types.map((type, i) => fromBigInt(code, type, `${results}[${i}]`, taint));
}
