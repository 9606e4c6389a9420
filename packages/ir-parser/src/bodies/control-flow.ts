/** Terminators, and the instructions that handle exceptions. */
import type { Type } from '@gpuir/ir-core';
import { FLAG_BITS, type InstructionNode } from '@gpuir/ir-core/internal';
import { Token } from '../lexing/token.js';
import type { Parser } from '../parser.js';
import { asLiteral } from '../syntax/literal-folding.js';
import { parseType, parseValueType } from '../syntax/types.js';
import { parseTypedConstant, parseTypedValue, parseValue } from '../syntax/values.js';

/** `label %name`. */
export function pushDestination(p: Parser, instruction: InstructionNode): void {
  p.expectKeyword('label');
  instruction._pushOperand(parseValue(p, p.types.label));
}

/** `[label %a, label %b]`. */
export function pushDestinations(p: Parser, instruction: InstructionNode): void {
  p.expect(Token.OpenBracket);
  p.list(Token.CloseBracket, () => pushDestination(p, instruction));
}

export function parseReturn(p: Parser, instruction: InstructionNode): Type {
  const type = parseType(p);
  if (type.kind !== 'void') instruction._pushOperand(parseValue(p, type));
  return p.types.void;
}

export function parseBranch(p: Parser, instruction: InstructionNode): Type {
  if (p.keyword !== 'label') {
    instruction._pushOperand(parseTypedValue(p));
    p.expect(Token.Comma);
    pushDestination(p, instruction);
    p.expect(Token.Comma);
  }
  pushDestination(p, instruction);
  return p.types.void;
}

export function parseSwitch(p: Parser, instruction: InstructionNode): Type {
  instruction._pushOperand(parseTypedValue(p));
  p.expect(Token.Comma);
  pushDestination(p, instruction);
  p.expect(Token.OpenBracket);
  while (!p.accept(Token.CloseBracket)) {
    instruction._pushOperand(asLiteral(parseTypedConstant(p)));
    p.expect(Token.Comma);
    pushDestination(p, instruction);
  }
  return p.types.void;
}

export function parseIndirectBranch(p: Parser, instruction: InstructionNode): Type {
  instruction._pushOperand(parseTypedValue(p));
  p.expect(Token.Comma);
  pushDestinations(p, instruction);
  return p.types.void;
}

export function parseException(p: Parser, instruction: InstructionNode): Type {
  const { name, pad } = instruction._info;
  if (name === 'landingpad') return parseLandingPad(p, instruction);
  if (name === 'resume') {
    instruction._pushOperand(parseTypedValue(p));
    return p.types.void;
  }
  p.expectKeyword(pad ? 'within' : 'from');
  instruction._pushOperand(parseValue(p, p.types.token));
  if (name === 'catchret') {
    p.expectKeyword('to');
    pushDestination(p, instruction);
  } else if (name === 'catchswitch') {
    pushDestinations(p, instruction);
    instruction._detail = parseUnwind(p, instruction);
  } else if (name === 'cleanupret') {
    parseUnwind(p, instruction);
  } else {
    p.expect(Token.OpenBracket);
    p.list(Token.CloseBracket, () => instruction._pushOperand(parseTypedValue(p)));
  }
  return pad ? p.types.token : p.types.void;
}

/** Returns whether it unwinds to a block rather than to the caller. */
function parseUnwind(p: Parser, instruction: InstructionNode): boolean {
  p.expectKeyword('unwind');
  const toCaller = p.acceptKeyword('to');
  if (toCaller) p.expectKeyword('caller');
  else pushDestination(p, instruction);
  return !toCaller;
}

function parseLandingPad(p: Parser, instruction: InstructionNode): Type {
  const type = parseValueType(p);
  if (p.keyword === 'personality')
    p.fail("'personality' here is the syntax of LLVM 3.6, and gpuir reads 3.7 and later");
  if (p.acceptKeyword('cleanup')) instruction._flags |= FLAG_BITS.cleanup;
  while (p.keyword === 'catch' || p.keyword === 'filter') {
    const { keyword, start } = p;
    p.next();
    const clause = parseTypedConstant(p);
    if ((clause.type.kind === 'array') !== (keyword === 'filter'))
      p.fail(`'${keyword}' cannot take ${clause.type}`, start);
    instruction._pushOperand(clause);
  }
  return type;
}
