/** Operands: names, and the way in to constants and metadata. */
import {
  type Constant,
  constantInt,
  type GlobalValue,
  MetadataOperand,
  type Type,
  undef,
  type Value,
} from '@gpuir/ir-core';
import { mismatchMessage, spellName } from '@gpuir/ir-core/internal';
import { Token } from '../lexing/token.js';
import type { Parser } from '../parser.js';
import { parseLiteral } from './constants.js';
import { parseMetadataArgument } from './metadata.js';
import { parseValueType } from './types.js';

/** `i32 %x`, in a body. */
export function parseTypedValue(p: Parser): Value {
  return parseValue(p, parseValueType(p));
}

/** `%x`, whose type is known, in a body. */
export function parseValue(p: Parser, type: Type): Value {
  if (type.kind === 'metadata') return new MetadataOperand(p.module, parseMetadataArgument(p));
  if (p.token !== Token.LocalNumber && p.token !== Token.LocalName) return parseConstant(p, type);
  const value = p.scope.use(type);
  p.next();
  return value;
}

export function parseTypedConstant(p: Parser): Constant {
  return parseConstant(p, parseValueType(p));
}

export function parseConstant(p: Parser, type: Type): Constant {
  if (p.token === Token.Integer && type.kind === 'integer') {
    const constant = constantInt(type, p.number);
    p.next();
    return constant;
  }
  const start = p.start;
  if (p.token === Token.GlobalName || p.token === Token.GlobalNumber) {
    const global = findGlobal(p) ?? undef(type);
    if (global.type !== type) p.fail(mismatchMessage(currentName(p), global.type, type));
    p.next();
    return global;
  }
  const constant = parseLiteral(p, type);
  if (constant.type !== type) p.fail(mismatchMessage('this constant', constant.type, type), start);
  return constant;
}

/** The global that the current token names. Before the top level is done, a miss is noted and gives null. */
export function findGlobal(p: Parser): GlobalValue | null {
  const global = p.token === Token.GlobalName ? p.word.global : p.numberedGlobals.get(p.number);
  if (global) return global;
  if (p.isTopLevelDone) p.fail(`use of undefined value ${currentName(p)}`);
  p.sawForwardGlobal = true;
  return null;
}

/**
 * Reads a constant at the top level and hands it to `use`. If it names a global that comes later, `use` gets a
 * stand-in now, and is called again at the end. Reading twice is linear, where patching constants is not.
 */
export function parseDeferrable<T>(p: Parser, parse: () => T, use: (result: T) => void): void {
  const start = p.start;
  p.sawForwardGlobal = false;
  use(parse());
  if (!p.sawForwardGlobal) return;
  p.deferred.push(() => {
    p.seek(start);
    use(parse());
  });
}

/** The current `%name` or `@name`, for a message. */
export function currentName(p: Parser): string {
  const { token } = p;
  const sigil = token === Token.GlobalName || token === Token.GlobalNumber ? '@' : '%';
  const isNamed = token === Token.GlobalName || token === Token.LocalName || token === Token.Label;
  return sigil + (isNamed ? spellName(p.word.text, p.module.dialect) : p.number);
}
