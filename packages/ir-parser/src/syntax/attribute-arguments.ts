/** The arguments of the attributes that have a shape of their own, such as `memory(...)` and `range(...)`. */
import {
  type Attribute,
  type AttributeArguments,
  CAPTURE_COMPONENTS,
  type DenormalMode,
  FLOAT_CLASSES,
  type Interval,
  type MemoryAccess,
  type MemoryLocation,
} from '@gpuir/ir-core';
import { ALLOCATION_KINDS, DENORMAL_KINDS, MEMORY_ACCESSES, MEMORY_LOCATIONS } from '@gpuir/ir-core/internal';
import { Token } from '../lexing/token.js';
import type { Parser } from '../parser.js';
import { parseType } from './types.js';

const PARSERS: Readonly<Record<keyof AttributeArguments, (p: Parser) => Attribute>> = {
  memory: parseMemory,
  range: parseRange,
  initializes: parseInitializes,
  captures: parseCaptures,
  nofpclass: parseFloatClasses,
  allockind: parseAllocationKinds,
  denormal_fpenv: parseDenormalModes,
  allocsize(p) {
    const size = p.expectUnsigned('the index of a parameter');
    const count = p.accept(Token.Comma) ? p.expectUnsigned('the index of a parameter') : undefined;
    return { form: 'allocsize', name: 'allocsize', size, count };
  },
  vscale_range(p) {
    const least = p.expectUnsigned('a scale');
    const most = p.accept(Token.Comma) ? p.expectUnsigned('a scale') : least;
    return { form: 'vscale_range', name: 'vscale_range', least, most };
  },
  uwtable: (p) =>
    p.expectOneOf(['sync', 'async'], 'a kind of table') === 'sync'
      ? { form: 'uwtable', name: 'uwtable', kind: 'sync' }
      : { form: 'flag', name: 'uwtable' },
};

/** The attribute's name has been read. */
export function parseArgument(p: Parser, name: keyof AttributeArguments): Attribute {
  p.expect(Token.OpenParen);
  const attribute = PARSERS[name](p);
  p.expect(Token.CloseParen);
  return attribute;
}

/** Steps over `label:` and returns it, if that comes next. It must then be one of these. */
function acceptLabel<K extends string>(p: Parser, labels: readonly K[], what: string): K | undefined {
  if (p.token !== Token.Label) {
    const keyword = p.acceptOneOf(labels);
    if (keyword !== undefined) p.expect(Token.Colon);
    return keyword;
  }
  const label = labels.find((each) => each === p.word.text) ?? p.fail(`expected ${what}: one of ${labels.join(', ')}`);
  p.next();
  return label;
}

function parseMemory(p: Parser): Attribute {
  const locations: Partial<Record<MemoryLocation, MemoryAccess>> = {};
  let other: MemoryAccess = 'none';
  do {
    const start = p.start;
    const location = acceptLabel(p, MEMORY_LOCATIONS, 'a kind of memory');
    const access = p.expectOneOf(MEMORY_ACCESSES, 'a kind of access');
    if (location !== undefined) locations[location] = access;
    else if (Object.keys(locations).length === 0) other = access;
    else p.fail('the access to all other memory must come first', start);
  } while (p.accept(Token.Comma));
  return { form: 'memory', name: 'memory', other, locations };
}

function parseInterval(p: Parser, bits: number): Interval {
  const bound = (): bigint => {
    const start = p.start;
    const value = BigInt(p.expectInteger());
    const fits = value === (value < 0n ? BigInt.asIntN(bits, value) : BigInt.asUintN(bits, value));
    return fits ? BigInt.asIntN(bits, value) : p.fail(`${value} does not fit in ${bits} bits`, start);
  };
  const start = bound();
  p.expect(Token.Comma);
  return { start, end: bound() };
}

function parseRange(p: Parser): Attribute {
  const start = p.start;
  const type = parseType(p);
  if (type.kind !== 'integer') return p.fail(`a range needs an integer type, not ${type}`, start);
  return { form: 'range', name: 'range', bits: type.bits, ...parseInterval(p, type.bits) };
}

function parseInitializes(p: Parser): Attribute {
  const intervals: Interval[] = [];
  do {
    p.expect(Token.OpenParen);
    intervals.push(parseInterval(p, 64));
    p.expect(Token.CloseParen);
  } while (p.accept(Token.Comma));
  return { form: 'initializes', name: 'initializes', intervals };
}

function expectBits<K extends string>(p: Parser, masks: Readonly<Record<K, number>>, what: string): number {
  return masks[p.expectOneOf(Object.keys(masks) as K[], what)];
}

function parseCaptures(p: Parser): Attribute {
  let other = 0;
  let result: number | undefined;
  do {
    if (result === undefined && acceptLabel(p, ['ret'], 'a way of capturing') !== undefined) result = 0;
    const bits = expectBits(p, { none: 0, ...CAPTURE_COMPONENTS }, 'what is captured');
    if (result === undefined) other |= bits;
    else result |= bits;
  } while (p.accept(Token.Comma));
  return { form: 'captures', name: 'captures', result: result ?? other, other };
}

function parseFloatClasses(p: Parser): Attribute {
  let classes = 0;
  if (p.token === Token.Integer) classes = p.expectUnsigned('a mask of classes', FLOAT_CLASSES.all);
  else {
    do classes |= expectBits(p, FLOAT_CLASSES, 'a class of floating-point values');
    while (p.at(Token.Keyword));
  }
  return { form: 'nofpclass', name: 'nofpclass', classes };
}

function parseAllocationKinds(p: Parser): Attribute {
  const start = p.start;
  const named = p.expectString().split(',');
  const unknown = named.find((name) => !ALLOCATION_KINDS.some((kind) => kind === name));
  if (unknown !== undefined) p.fail(`expected kinds of allocation, from ${ALLOCATION_KINDS.join(', ')}`, start);
  return { form: 'allockind', name: 'allockind', kinds: ALLOCATION_KINDS.filter((kind) => named.includes(kind)) };
}

function parseDenormalMode(p: Parser): DenormalMode {
  const output = p.expectOneOf(DENORMAL_KINDS, 'a denormal mode');
  return { output, input: p.accept(Token.Bar) ? p.expectOneOf(DENORMAL_KINDS, 'a denormal mode') : output };
}

function parseDenormalModes(p: Parser): Attribute {
  const startsWithFloat = p.token === Token.Label || p.keyword === 'float';
  const other: DenormalMode = startsWithFloat ? { output: 'ieee', input: 'ieee' } : parseDenormalMode(p);
  const hasFloat = startsWithFloat || p.accept(Token.Comma);
  if (hasFloat && acceptLabel(p, ['float'], 'a type') === undefined) p.fail("expected 'float:'");
  return { form: 'denormal_fpenv', name: 'denormal_fpenv', other, float: hasFloat ? parseDenormalMode(p) : other };
}
