/** Types. */
import { limits, type Type } from '@gpuir/ir-core';
import { FEATURES, isValidAs, spellName } from '@gpuir/ir-core/internal';
import { bracketedWord } from '../lexing/bracketed-text.js';
import { Token } from '../lexing/token.js';
import type { Parser } from '../parser.js';

const LARGEST_ADDRESS_SPACE = 2 ** 24 - 1;

/** Any type, `void` and function types included. */
export function parseType(p: Parser): Type {
  const type = p.token === Token.Keyword ? p.word.type : null;
  if (type === null) return parseSuffixes(p, isOutermostBracket(p) ? parseBracketed(p) : parseComposite(p));
  p.next();
  return p.token === Token.Star || p.token === Token.OpenParen || p.keyword === 'addrspace'
    ? parseSuffixes(p, type, true)
    : type;
}

/** A type that a value can have. */
export function parseValueType(p: Parser): Type {
  const start = p.start;
  const type = parseType(p);
  if (type.kind === 'void' || type.kind === 'function') p.fail(`a value cannot have the type ${type}`, start);
  return type;
}

export function startsType(p: Parser): boolean {
  if (p.token === Token.Keyword) return p.word.type !== null || p.keyword === 'target' || p.keyword === 'ptr';
  const { token } = p;
  return (
    token === Token.LocalName ||
    token === Token.LocalNumber ||
    token === Token.OpenBracket ||
    token === Token.OpenBrace ||
    token === Token.Less
  );
}

/** `addrspace(N)`, or `otherwise` if that is not what comes next. */
export function parseAddressSpace(p: Parser, otherwise: number): number {
  if (!p.acceptKeyword('addrspace')) return otherwise;
  p.expect(Token.OpenParen);
  const space = p.at(Token.String) ? parseNamedSpace(p) : p.expectUnsigned('an address space', LARGEST_ADDRESS_SPACE);
  p.expect(Token.CloseParen);
  return space;
}

function parseNamedSpace(p: Parser): number {
  const { allocaAddressSpace, globalsAddressSpace, programAddressSpace } = p.module.dataLayout;
  const space = [allocaAddressSpace, globalsAddressSpace, programAddressSpace][['A', 'G', 'P'].indexOf(p.string)];
  if (space === undefined) p.fail('expected an address space: a number, "A", "G" or "P"');
  p.next();
  return space;
}

function parseSuffixes(p: Parser, base: Type, isKeyword = false): Type {
  let type = base;
  if (isKeyword && type.kind === 'pointer') {
    type = p.types._opaquePointer(parseAddressSpace(p, 0));
    if (p.token === Token.Star) p.fail("'ptr*' is not a type: write 'ptr'");
  }
  for (;;) {
    if (p.token === Token.Star || p.keyword === 'addrspace') type = parsePointer(p, type);
    else if (p.token === Token.OpenParen) type = parseFunctionType(p, type);
    else return type;
    if (type._depth > limits.nesting) p.tooDeep('types');
  }
}

function parsePointer(p: Parser, pointee: Type): Type {
  if (pointee._pointer === null && !isValidAs('pointee', pointee)) {
    p.fail(`nothing can point to ${pointee}${pointee.kind === 'void' ? ': write i8*' : ''}`);
  }
  const space = parseAddressSpace(p, 0);
  p.expect(Token.Star);
  p.lastPointee = pointee;
  return p.types.pointer(pointee, space);
}

function parseMember(p: Parser, role: Parameters<typeof isValidAs>[0]): Type {
  const start = p.start;
  if (++p.typeDepth > limits.nesting) p.tooDeep('types');
  const type = parseType(p);
  p.typeDepth--;
  if (!type._sized && !isValidAs(role, type)) p.fail(`${type} is not a valid ${role} type`, start);
  return type;
}

function parseFunctionType(p: Parser, returnType: Type): Type {
  if (!isValidAs('result', returnType)) p.fail(`a function cannot return ${returnType}`);
  const parameters: Type[] = [];
  let variadic = false;
  p.next();
  p.list(Token.CloseParen, () => {
    if (variadic) p.fail("nothing can follow '...'");
    if (p.accept(Token.Ellipsis)) variadic = true;
    else parameters.push(parseMember(p, 'parameter'));
  });
  return p.types.function(returnType, parameters, variadic);
}

function isOutermostBracket({ token, typeDepth }: Parser): boolean {
  return typeDepth === 0 && (token === Token.OpenBracket || token === Token.Less || token === Token.OpenBrace);
}

function parseBracketed(p: Parser): Type {
  const word = bracketedWord(p.bytes, p.start, p.bracketedTypes);
  if (word === null) return parseComposite(p);
  if (word.type === null) return (word.type = parseComposite(p));
  p.seek(p.start + word.size);
  return word.type;
}

function parseComposite(p: Parser): Type {
  switch (p.token) {
    case Token.LocalName:
    case Token.LocalNumber:
      return parseNamedType(p);
    case Token.OpenBracket:
      return parseArray(p);
    case Token.OpenBrace:
      return p.types.struct(parseStructBody(p, false));
    case Token.Less:
      p.next();
      return p.at(Token.OpenBrace) ? p.types.struct(parseStructBody(p, true), true) : parseVector(p);
  }
  if (p.acceptKeyword('target')) return parseTargetType(p);
  if (p.keyword === 'ptr') p.meet("opaque pointers, so no 'ptr'", FEATURES.opaquePointers);
  if (p.keyword === 'ptr') p.fail("'ptr' is an opaque pointer, and -opaque-pointers=0 forbids those");
  return p.fail(/^i\d+$/.test(p.keyword) ? `an integer has 1 to ${limits.integerWidth} bits` : 'expected a type');
}

function parseNamedType(p: Parser): Type {
  const isNamed = p.token === Token.LocalName;
  let type = isNamed ? p.word.namedType : p.numberedTypes.get(p.number);
  if (!type) {
    const name = isNamed ? p.word.text : p.number;
    if (p.isTopLevelDone) p.fail(`use of undefined type %${isNamed ? spellName(p.word.text, p.module.dialect) : name}`);
    const struct = (type = p.types._identifiedStruct(name));
    p.undefinedStructs.set(struct, p.start);
    if (isNamed) p.word.namedType = struct;
    else p.numberedTypes.set(p.number, struct);
  }
  p.next();
  return type;
}

function parseArray(p: Parser): Type {
  p.next();
  const start = p.start;
  const length = p.expectInteger();
  if (length < 0 || (typeof length === 'bigint' && length >> 64n > 0n))
    p.fail('the length of an array must fit in 64 unsigned bits', start);
  p.expectKeyword('x');
  const element = parseMember(p, 'array element');
  p.expect(Token.CloseBracket);
  return p.types.array(element, length);
}

/** The `<` has been read. */
function parseVector(p: Parser): Type {
  const scalable = p.acceptKeyword('vscale');
  if (scalable) p.expectKeyword('x');
  if (p.token === Token.Integer && p.number === 0) p.fail('a vector cannot be empty');
  const length = p.expectUnsigned('the length of a vector');
  p.expectKeyword('x');
  const start = p.start;
  const element = parseMember(p, 'vector element');
  if (!isValidAs('vector element', element)) p.fail(`${element} is not a valid vector element type`, start);
  p.expect(Token.Greater);
  return p.types.vector(element, length, scalable);
}

/** `{ ... }`, and then the `>` of a packed struct. */
export function parseStructBody(p: Parser, packed: boolean): Type[] {
  const fields: Type[] = [];
  p.expect(Token.OpenBrace);
  p.list(Token.CloseBrace, () => fields.push(parseMember(p, 'struct field')));
  if (packed) p.expect(Token.Greater);
  return fields;
}

function parseTargetType(p: Parser): Type {
  p.expect(Token.OpenParen);
  const name = p.expectString();
  const parameters: Type[] = [];
  const integers: number[] = [];
  while (p.accept(Token.Comma)) {
    if (p.token === Token.Integer || p.token === Token.LongInteger || integers.length > 0)
      integers.push(p.expectUnsigned('an integer parameter'));
    else parameters.push(parseMember(p, 'result'));
  }
  p.expect(Token.CloseParen);
  return p.types.target(name, parameters, integers);
}
