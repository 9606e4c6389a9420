/** `uselistorder` and `uselistorder_bb`. They are checked and kept, and change nothing. */
import { isConstant, isGlobal, type Value } from '@gpuir/ir-core';
import type { UseListOrder } from '@gpuir/ir-core/internal';
import { Token } from '../lexing/token.js';
import type { Parser } from '../parser.js';
import { findGlobal, parseTypedValue } from '../syntax/values.js';

/** A directive, with the place where it stood. */
export interface PlacedOrder extends UseListOrder {
  readonly position: number;
}

export function parseUseListOrder(p: Parser): PlacedOrder {
  const position = p.start;
  const isForBlock = p.keyword === 'uselistorder_bb';
  p.next();
  const value = isForBlock ? parseBlockOfFunction(p) : parseTypedValue(p);
  const indices: number[] = [];
  p.expect(Token.Comma);
  p.expect(Token.OpenBrace);
  p.list(Token.CloseBrace, () => indices.push(p.expectUnsigned('an index')));
  if (
    indices.length < 2 ||
    new Set(indices).size < indices.length ||
    indices.some((index) => index >= indices.length)
  ) {
    p.fail('a use-list order must have two or more indices, each from 0 up once', position);
  }
  if (indices.every((index, i) => index === i)) p.fail('this use-list order changes nothing', position);
  return { value, indices, position };
}

function parseBlockOfFunction(p: Parser): Value {
  const fn = p.token === Token.GlobalName || p.token === Token.GlobalNumber ? findGlobal(p) : null;
  if (fn?.kind !== 'function' || fn.isDeclaration) return p.fail('expected the name of a function that has a body');
  const start = p.start;
  const blocks = fn.blocks();
  p.seek(start);
  p.next();
  p.expect(Token.Comma);
  const block = blocks.find((each) => p.token === Token.LocalName && each.name === p.word.text);
  if (block === undefined) p.fail(`expected the name of a block of @${fn.name}`);
  p.next();
  return block;
}

/** LLVM counts uses by constants, and uses of plain constants, in its own way: those orders go unchecked. */
export function requireUseCount(p: Parser, { value, indices, position }: PlacedOrder, isTopLevel = false): void {
  if (isConstant(value) ? !isGlobal(value) || !isTopLevel : !value._keepsUses) return;
  const users = value.uses().map((use) => use.user);
  if (!users.every((user) => user.kind === 'instruction' || isGlobal(user))) return;
  const count = users.filter((user) => value.kind !== 'block' || isGlobal(user) || user.opcode !== 'phi').length;
  if (count !== indices.length && !p.findings.hasBlockAddress) {
    p.fail(`this use-list order has ${indices.length} indices, but the number of uses is ${count}`, position);
  }
}
