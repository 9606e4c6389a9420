/** Constant expressions, with every opcode that any release has allowed in one. */
import type { Constant, Type } from '@gpuir/ir-core';
import {
  checkOperation,
  compareResultType,
  constantExpression,
  elementPointerType,
  type ExpressionParts,
  FLOAT_PREDICATES,
  Form,
  indexedMemberType,
  type InRange,
  type InstructionDetail,
  INTEGER_PREDICATES,
  type OpcodeInfo,
  operandListOf,
  vectorResultType,
} from '@gpuir/ir-core/internal';
import { Token } from '../lexing/token.js';
import type { Parser } from '../parser.js';
import { asLiteral } from './literal-folding.js';
import { parseType } from './types.js';
import { parseTypedConstant } from './values.js';

/** The flags that follow an opcode. */
export function parseFlags(p: Parser, info: OpcodeInfo): number {
  let flags = 0;
  while (p.token === Token.Keyword && (p.word.flagBits & info.flags) !== 0) {
    flags |= p.word.flagBits;
    p.next();
  }
  return flags;
}

export function parsePredicate(p: Parser, info: OpcodeInfo): string {
  return p.expectOneOf<string>(info.name === 'icmp' ? INTEGER_PREDICATES : FLOAT_PREDICATES, 'a predicate');
}

/** The type that starts a `load` or a `getelementptr`, and the comma after it. */
export function parseExplicitType(p: Parser, opcode: string): Type {
  const type = parseType(p);
  if (p.accept(Token.Comma)) return type;
  const isOld = type.kind === 'pointer' || type.kind === 'vector';
  const hint = isOld ? `: '${opcode} T* %p' is the syntax of LLVM 3.6, and gpuir reads 3.7 and later` : '';
  return p.fail(`expected ',' after the type of ${opcode}${hint}`);
}

/** How many operands each form takes, where that is fixed. */
function operandCountOf(info: OpcodeInfo): number | undefined {
  if (info.form === Form.GetElementPointer) return undefined;
  if (info.form === Form.Cast || info.name === 'fneg' || info.name === 'extractvalue') return 1;
  if (info.form === Form.Binary || info.form === Form.Compare) return 2;
  if (info.name === 'extractelement' || info.name === 'insertvalue') return 2;
  return info.form === Form.Select || info.form === Form.Vector ? 3 : 0;
}

export function parseExpression(p: Parser): Constant {
  const start = p.start;
  const info = p.word.opcode!;
  const count = operandCountOf(info);
  if (count === 0) p.fail('expected a value');
  p.descend();
  p.next();
  const flags = parseFlags(p, info);
  let detail: InstructionDetail = info.form === Form.Compare ? parsePredicate(p, info) : parseByteRange(p);
  p.expect(Token.OpenParen);
  const secondType = info.form === Form.GetElementPointer ? parseExplicitType(p, info.name) : null;
  const operands: Constant[] = [];
  do {
    if (secondType !== null && p.acceptKeyword('inrange')) detail = { index: operands.length };
    operands.push(parseTypedConstant(p));
  } while (operands.length !== count && p.accept(Token.Comma));
  if (operands.length < (count ?? 0)) p.fail("expected ','");
  if (info.form === Form.Aggregate) detail = parseIndices(p);
  const parts: ExpressionParts = { _info: info, _flags: flags, _secondType: secondType, _detail: detail };
  const type = parseResultType(p, info, operands, parts);
  if (typeof type === 'string') p.fail(type, start);
  p.expect(Token.CloseParen);
  p.valueDepth--;
  const expression = constantExpression(type, operands, parts);
  // The verifier would find this too, but only here is the exact column known.
  const problem = expression._verified ? undefined : checkOperation(expression);
  return problem === undefined ? expression : p.fail(problem, start);
}

/** `, 1, 2`: the indices of `extractvalue` and `insertvalue`. */
export function parseIndices(p: Parser): number[] {
  const indices: number[] = [];
  while (p.moreOperands()) indices.push(p.expectUnsigned('an index'));
  return indices.length > 0 ? indices : p.fail('expected an index');
}

function parseByteRange(p: Parser): InRange | null {
  if (!p.acceptKeyword('inrange')) return null;
  p.expect(Token.OpenParen);
  const start = BigInt(p.expectInteger());
  p.expect(Token.Comma);
  const end = BigInt(p.expectInteger());
  p.expect(Token.CloseParen);
  return { start, end };
}

function parseResultType(p: Parser, info: OpcodeInfo, operands: Constant[], parts: ExpressionParts): Type | string {
  switch (info.form) {
    case Form.Cast:
      p.expectKeyword('to');
      return parseType(p);
    case Form.Compare:
      return compareResultType(operands[0].type);
    case Form.GetElementPointer: {
      const type = elementPointerType(parts._secondType!, operandListOf(operands));
      if (typeof type !== 'string') return type;
      for (let i = 1; i < operands.length; i++) operands[i] = asLiteral(operands[i]);
      return elementPointerType(parts._secondType!, operandListOf(operands));
    }
    case Form.Vector:
      if (info.name === 'shufflevector') operands[2] = asLiteral(operands[2]);
      return vectorResultType(info.name, operandListOf(operands));
    case Form.Select:
      return operands[1].type;
    default:
      return info.name === 'extractvalue'
        ? indexedMemberType(operands[0].type, parts._detail as number[])
        : operands[0].type;
  }
}
