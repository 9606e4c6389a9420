/** `alloca`, `load`, `store` and the atomic instructions. */
import type { Type } from '@gpuir/ir-core';
import {
  ATOMIC_OPERATIONS,
  type AtomicDetail,
  Form,
  type InstructionNode,
  isValidAs,
  ORDERINGS,
} from '@gpuir/ir-core/internal';
import { Token } from '../lexing/token.js';
import type { Parser } from '../parser.js';
import { parseExplicitType, parseFlags } from '../syntax/constant-expressions.js';
import { parseAddressSpace, parseType } from '../syntax/types.js';
import { parseTypedValue } from '../syntax/values.js';
import { parseOperands } from './instructions.js';

export function parseAlloca(p: Parser, instruction: InstructionNode): Type | string {
  const type = (instruction._secondType = parseType(p));
  if (!type._sized && (type.kind === 'function' || !isValidAs('pointee', type))) return `cannot allocate ${type}`;
  let space = 0;
  for (let isFirst = true; p.moreOperands(); isFirst = false) {
    if (p.acceptKeyword('align')) instruction._alignment = p.expectAlignment();
    else if (p.keyword === 'addrspace') space = parseAddressSpace(p, 0);
    else if (isFirst) instruction._pushOperand(parseTypedValue(p));
    else p.fail("expected 'align', 'addrspace' or metadata");
  }
  return p.types.pointer(type, space);
}

/** `load` and `store`. */
export function parseAccess(p: Parser, instruction: InstructionNode): Type | string {
  const isAtomic = p.keyword === 'atomic';
  if (isAtomic) {
    p.next();
    instruction._flags |= parseFlags(p, instruction._info);
  }
  let type: Type = p.types.void;
  if (instruction._info.form === Form.Load) {
    type = parseExplicitType(p, 'load');
    if (type.kind === 'void' || type.kind === 'function') return `cannot load ${type}`;
    instruction._operand0 = parseTypedValue(p);
    instruction._operandCount = 1;
  } else {
    instruction._operand0 = parseTypedValue(p);
    p.expect(Token.Comma);
    instruction._operand1 = parseTypedValue(p);
    instruction._operandCount = 2;
  }
  if (isAtomic) instruction._detail = parseOrdering(p, undefined, false);
  parseAlignment(p, instruction);
  return type;
}

/** `fence`, `cmpxchg` and `atomicrmw`. */
export function parseAtomic(p: Parser, instruction: InstructionNode): Type {
  const opcode = instruction._info.name;
  const operation = opcode === 'atomicrmw' ? p.expectOneOf(ATOMIC_OPERATIONS, 'an operation') : undefined;
  if (opcode !== 'fence') parseOperands(p, instruction, opcode === 'cmpxchg' ? 3 : 2);
  instruction._detail = parseOrdering(p, operation, opcode === 'cmpxchg');
  if (opcode === 'fence') return p.types.void;
  parseAlignment(p, instruction);
  const type = instruction._operand1!.type;
  return opcode === 'cmpxchg' ? p.types.struct([type, p.types.i1]) : type;
}

function parseAlignment(p: Parser, instruction: InstructionNode): void {
  if (!p.moreOperands()) return;
  p.expectKeyword('align');
  instruction._alignment = p.expectAlignment();
}

function parseOrdering(p: Parser, operation: string | undefined, mayFail: boolean): AtomicDetail {
  const scopeIsKeyword = p.acceptKeyword('singlethread');
  let syncScope = scopeIsKeyword ? 'singlethread' : '';
  if (p.acceptKeyword('syncscope')) {
    p.expect(Token.OpenParen);
    syncScope = p.expectString();
    p.expect(Token.CloseParen);
  }
  const ordering = p.expectOneOf(ORDERINGS, 'an ordering');
  const failureOrdering = mayFail ? p.expectOneOf(ORDERINGS, 'an ordering for failure') : undefined;
  return { ordering, failureOrdering, operation, syncScope, scopeIsKeyword };
}
