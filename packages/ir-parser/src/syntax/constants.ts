/** Constants other than short integers, names and expressions. */
import {
  type Constant,
  constantByte,
  constantInt,
  constantSplat,
  constantString,
  memberCountOf,
  memberTypeOf,
  nullValue,
  poison,
  type Type,
  undef,
} from '@gpuir/ir-core';
import {
  aggregateOfCheckedMembers,
  blockAddressOfType,
  constantWrapper,
  FEATURES,
  mismatchMessage,
} from '@gpuir/ir-core/internal';
import { Token } from '../lexing/token.js';
import type { Parser } from '../parser.js';
import { parseExpression } from './constant-expressions.js';
import { parseNumber } from './numbers.js';
import { findGlobal, parseConstant, parseTypedConstant } from './values.js';

/** The caller checks that the result has the type. */
export function parseLiteral(p: Parser, type: Type): Constant {
  switch (p.token) {
    case Token.Keyword:
      return p.word.opcode === null ? parseKeywordConstant(p, type) : parseExpression(p);
    case Token.Float:
    case Token.LongInteger:
      return parseNumber(p, type);
    case Token.OpenBracket:
      return parseMembers(p, type, 'array', Token.CloseBracket);
    case Token.OpenBrace:
      return parseMembers(p, type, 'struct', Token.CloseBrace);
    case Token.Less:
      return type.kind === 'struct' && type.packed
        ? parsePacked(p, type)
        : parseMembers(p, type, 'vector', Token.Greater);
    case Token.Integer:
      if (type.kind === 'byte') return constantByte(type, p.expectInteger());
      return p.fail(`an integer constant cannot have the type ${type}`);
    case Token.LocalName:
    case Token.LocalNumber:
      return p.fail('a constant or a metadata node cannot name a local value');
    default:
      return p.fail('expected a value');
  }
}

function parseKeywordConstant(p: Parser, type: Type): Constant {
  const keyword = p.keyword;
  const start = p.start;
  if (keyword === 'poison' || keyword === 'splat') p.meet(keyword, FEATURES[keyword]);
  const simple = simpleConstant(keyword, type);
  if (simple === null) p.fail(`'${keyword}' cannot have the type ${type}`);
  if (simple === undefined && /^[usf]0x[0-9A-Fa-f]+$/.test(keyword)) return parseNumber(p, type);
  p.next();
  if (simple !== undefined) return simple;
  if (keyword === 'c') return parseString(p, type);
  if (keyword === 'blockaddress') return parseBlockAddress(p, type);
  p.descend();
  const constant = parseWrapped(p, keyword, type) ?? p.fail('expected a value', start);
  p.valueDepth--;
  return constant;
}

function parseString(p: Parser, type: Type): Constant {
  const bytes = p.expectString();
  const element = type.kind === 'array' && type.length === bytes.length ? type.element : undefined;
  if (element?.kind !== 'byte' || element.bits !== 8) return constantString(p.module, bytes);
  return aggregateOfCheckedMembers(
    type,
    Array.from(bytes, (byte) => constantByte(element, byte.charCodeAt(0))),
  );
}

/** Null if the keyword is a constant but not of this type; undefined if it is no constant by itself. */
function simpleConstant(keyword: string, type: Type): Constant | null | undefined {
  const holdsData = type.kind !== 'label' && type.kind !== 'metadata';
  switch (keyword) {
    case 'true':
    case 'false':
      return type === type.types.i1 ? constantInt(type.types.i1, keyword === 'true' ? 1 : 0) : null;
    case 'null':
      return type.kind === 'pointer' ? nullValue(type) : null;
    case 'none':
      return type.kind === 'token' ? nullValue(type) : null;
    case 'zeroinitializer':
      return holdsData ? nullValue(type) : null;
    case 'undef':
      return holdsData ? undef(type) : null;
    case 'poison':
      return holdsData ? poison(type) : null;
    default:
      return undefined;
  }
}

function parseWrapped(p: Parser, keyword: string, type: Type): Constant | undefined {
  if (keyword === 'dso_local_equivalent' || keyword === 'no_cfi') {
    if (p.token !== Token.GlobalName && p.token !== Token.GlobalNumber) p.fail('expected the name of a global');
    return constantWrapper(keyword, [parseConstant(p, type)]);
  }
  if (keyword !== 'splat' && keyword !== 'ptrauth') return undefined;
  const start = p.start;
  const operands: Constant[] = [];
  p.expect(Token.OpenParen);
  p.list(Token.CloseParen, () => operands.push(parseTypedConstant(p)));
  if (keyword === 'ptrauth') {
    return operands.length >= 2
      ? constantWrapper(keyword, operands)
      : p.fail('ptrauth needs a pointer and a key', start);
  }
  if (type.kind !== 'vector' || operands.length !== 1 || operands[0].type !== type.element) {
    return p.fail(`this is not a splat of type ${type}`, start);
  }
  return constantSplat(type, operands[0]);
}

function parseBlockAddress(p: Parser, type: Type): Constant {
  p.expect(Token.OpenParen);
  if (p.token !== Token.GlobalName && p.token !== Token.GlobalNumber) p.fail('expected the name of a function');
  const fn = findGlobal(p);
  if (fn !== null && fn.kind !== 'function') p.fail('expected the name of a function');
  p.next();
  p.expect(Token.Comma);
  if (!p.at(Token.LocalName) && !p.at(Token.LocalNumber)) p.fail('expected the name of a block');
  const address = fn && blockAddressOfType(p.types.pointer(p.types.i8, fn.addressSpace), p.scope.blockIn(fn));
  p.next();
  p.expect(Token.CloseParen);
  return address ?? undef(type);
}

function parsePacked(p: Parser, type: Type): Constant {
  p.next();
  if (p.token !== Token.OpenBrace) p.fail("expected '{'");
  const constant = parseMembers(p, type, 'packed struct', Token.CloseBrace);
  p.expect(Token.Greater);
  return constant;
}

function parseMembers(p: Parser, type: Type, shape: string, close: number): Constant {
  const start = p.start;
  const typeShape = type.kind === 'struct' && type.packed ? 'packed struct' : type.kind;
  if (shape !== typeShape || (type.kind === 'vector' && type.scalable)) {
    p.fail(`${type} cannot have ${shape === 'array' ? 'an' : 'a'} ${shape} constant`);
  }
  const members: Constant[] = [];
  p.descend();
  p.next();
  while (p.token !== close || members.length > 0) {
    const memberStart = p.start;
    const member = parseTypedConstant(p);
    const wanted = memberTypeOf(type, members.length);
    if (wanted !== undefined && member.type !== wanted)
      p.fail(mismatchMessage('this member', member.type, wanted), memberStart);
    members.push(member);
    if (!p.accept(Token.Comma)) break;
  }
  p.expect(close);
  p.valueDepth--;
  if (members.length !== memberCountOf(type))
    p.fail(`${type} has ${memberCountOf(type)} members, not ${members.length}`, start);
  if (type.kind === 'struct' && type.opaque) return nullValue(type);
  // LLVM reads `[]` as undef.
  return members.length === 0 && shape === 'array' ? undef(type) : aggregateOfCheckedMembers(type, members);
}
