/** Floating-point literals, and long integers. */
import {
  type Constant,
  constantByte,
  constantFloatFromBits,
  constantInt,
  convertFloatBits,
  type FloatFormat,
  floatFromNumber,
  type FloatType,
  maySupport,
  type Type,
} from '@gpuir/ir-core';
import { FEATURES, floatFromLiteral, spellFloatLiteral } from '@gpuir/ir-core/internal';
import { Token } from '../lexing/token.js';
import type { Parser } from '../parser.js';

const HEX_FORMATS: Readonly<Record<string, FloatFormat>> = {
  H: 'half',
  R: 'bfloat',
  K: 'x86_fp80',
  L: 'fp128',
  M: 'ppc_fp128',
};

/** The current token is a `Float`, a `LongInteger`, or a keyword such as `u0xFF`. */
export function parseNumber(p: Parser, type: Type): Constant {
  const word = p.word;
  if (word.constant?.type !== type) {
    if (p.token === Token.Float || word.text[0] === 'f') {
      if (type.kind !== 'float') p.fail(`a floating-point constant cannot have the type ${type}`);
      word.constant = parseFloat(p, type, word.text);
    } else {
      if (type.kind !== 'integer' && type.kind !== 'byte') p.fail(`an integer constant cannot have the type ${type}`);
      const value = p.token === Token.Keyword ? hexInteger(word.text) : BigInt(word.text);
      word.constant = type.kind === 'byte' ? constantByte(type, value) : constantInt(type, value);
    }
  }
  p.next();
  return word.constant!;
}

/** In `s0x...` the highest set bit is the sign, as in LLVM. */
function hexInteger(text: string): bigint {
  const value = BigInt(text.slice(1));
  return text[0] === 's' ? BigInt.asIntN(value.toString(2).length, value) : value;
}

/** A literal that only LLVM 23 reads is printed back in that release's spelling. */
function parseFloat(p: Parser, type: FloatType, text: string): Constant {
  const { dialect } = p.module;
  const older = /^(?:0x\w+$|[-+]?\d+\.)/.test(text) ? olderFloatBits(p, type, text) : undefined;
  if (typeof older === 'bigint') return constantFloatFromBits(type, older);
  if (older !== undefined && !maySupport(dialect, FEATURES.floatLiterals)) p.fail(older);
  p.meet(`literal ${text}`, FEATURES.floatLiterals);
  const bits = floatFromLiteral(type.format, text);
  if (typeof bits === 'string') p.fail(bits);
  const constant = constantFloatFromBits(type, bits);
  constant._text = spellFloatLiteral(type.format, bits);
  return constant;
}

/** The bits, or why the releases before 23 refuse this decimal. */
function olderFloatBits(p: Parser, type: FloatType, text: string): bigint | string {
  const isHex = text.startsWith('0x');
  const format = (isHex && HEX_FORMATS[text[2]]) || 'double';
  if (format !== 'double') {
    if (format !== type.format) p.fail(`this is a constant of type ${format}, not ${type}`);
    return prefixedBits(p, type, text.slice(3));
  }
  const double = isHex ? BigInt(text) : floatFromNumber('double', Number(text));
  if (double >> 64n > 0n) p.fail('this constant has more than 64 bits');
  if (type.format === 'double') return double;
  const refuse = (message: string): string => (isHex ? p.fail(message) : message);
  if (type.bits > 64) return refuse(`a constant of type ${type} must be written in hexadecimal, with its prefix`);
  const narrow = type.format as 'half' | 'bfloat' | 'float';
  const bits = convertFloatBits('double', narrow, double);
  return convertFloatBits(narrow, 'double', bits) === double
    ? bits
    : refuse(`${text} is not exactly a value of type ${type}`);
}

/** The wide formats are written as two words, and LLVM fills the first before the second. */
function prefixedBits(p: Parser, type: FloatType, digits: string): bigint {
  if (digits.replace(/^0+/, '').length * 4 > type.bits) p.fail(`this constant has more than ${type.bits} bits`);
  const word = (part: string): bigint => BigInt(`0x0${part}`);
  if (type.bits === 16) return word(digits);
  if (type.format === 'x86_fp80') return (word(digits.slice(0, 4)) << 64n) | word(digits.slice(4));
  return digits.length < 16 ? word(digits) << 64n : word(digits.slice(0, 16)) | (word(digits.slice(16)) << 64n);
}
