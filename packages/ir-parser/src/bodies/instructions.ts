/**
 * Instructions. Only what is needed to know a result's type is checked here; the rest is the verifier's job.
 * Each form has a small function of its own: with one large one, V8's optimiser took 40% of the CPU.
 */
import type { Type } from '@gpuir/ir-core';
import {
  compareResultType,
  elementPointerType,
  Form,
  indexedMemberType,
  InstructionNode,
  vectorResultType,
} from '@gpuir/ir-core/internal';
import { Token } from '../lexing/token.js';
import type { Parser } from '../parser.js';
import { parseExplicitType, parseFlags, parseIndices, parsePredicate } from '../syntax/constant-expressions.js';
import { asLiteral } from '../syntax/literal-folding.js';
import { parseValueType } from '../syntax/types.js';
import { parseTypedValue, parseValue } from '../syntax/values.js';
import { parseCall, parseTailCall } from './calls.js';
import { parseBranch, parseException, parseIndirectBranch, parseReturn, parseSwitch } from './control-flow.js';
import { parseAccess, parseAlloca, parseAtomic } from './memory.js';

/** Reads what follows the opcode into the instruction, and returns its type or what is wrong. */
type FormParser = (p: Parser, instruction: InstructionNode) => Type | string;

const BY_FORM: Record<number, FormParser> = {
  [Form.Binary]: parsePair,
  [Form.Unary]: (p, instruction) => parseOperands(p, instruction, 1),
  [Form.Cast]: parseCast,
  [Form.Compare]: parseCompare,
  [Form.Select]: parseSelect,
  [Form.Phi]: parsePhi,
  [Form.Alloca]: parseAlloca,
  [Form.Load]: parseAccess,
  [Form.Store]: parseAccess,
  [Form.GetElementPointer]: parseElementPointer,
  [Form.Call]: parseCall,
  [Form.Return]: parseReturn,
  [Form.Branch]: parseBranch,
  [Form.Switch]: parseSwitch,
  [Form.IndirectBranch]: parseIndirectBranch,
  [Form.Unreachable]: (p) => p.types.void,
  [Form.Vector]: parseVectorOperation,
  [Form.Aggregate]: parseAggregateOperation,
  [Form.Atomic]: parseAtomic,
  [Form.Exception]: parseException,
  [Form.VariadicArgument]: parseVariadicArgument,
};

export function parseInstruction(p: Parser): InstructionNode {
  const info = p.token === Token.Keyword ? p.word.opcode : null;
  if (info === null) return parseTailCall(p) ?? failForOpcode(p);
  const start = p.start;
  const instruction = new InstructionNode(info, p.types.void);
  p.next();
  if (p.token === Token.Keyword && p.word.flagBits !== 0) instruction._flags = parseFlags(p, info);
  const type = BY_FORM[info.form](p, instruction);
  if (typeof type === 'string') p.fail(type, start);
  instruction.type = type;
  return instruction;
}

function failForOpcode(p: Parser): never {
  if (p.keyword === 'define' || p.keyword === 'declare') p.fail("expected '}' to end the function before this");
  if (p.keyword !== '') p.fail(`unknown instruction '${p.keyword}'`);
  const endsBlock = p.token === Token.CloseBrace || p.token === Token.Label || p.token === Token.LabelNumber;
  return p.fail(`expected an instruction${endsBlock ? ': a block must end in a terminator, such as ret or br' : ''}`);
}

/** Typed operands with commas between them. Returns the type of the first. */
export function parseOperands(p: Parser, instruction: InstructionNode, count: number): Type {
  for (let i = 0; i < count; i++) {
    if (i > 0) p.expect(Token.Comma);
    instruction._pushOperand(parseTypedValue(p));
  }
  return instruction._operand0!.type;
}

function parsePair(p: Parser, instruction: InstructionNode): Type {
  const type = parseValueType(p);
  instruction._operand0 = parseValue(p, type);
  p.expect(Token.Comma);
  instruction._operand1 = parseValue(p, type);
  instruction._operandCount = 2;
  return type;
}

function parseCompare(p: Parser, instruction: InstructionNode): Type {
  instruction._detail = parsePredicate(p, instruction._info);
  return compareResultType(parsePair(p, instruction));
}

function parseCast(p: Parser, instruction: InstructionNode): Type {
  instruction._operand0 = parseTypedValue(p);
  instruction._operandCount = 1;
  p.expectKeyword('to');
  return parseValueType(p);
}

function parseSelect(p: Parser, instruction: InstructionNode): Type {
  parseOperands(p, instruction, 3);
  return instruction._operand1!.type;
}

function parsePhi(p: Parser, instruction: InstructionNode): Type {
  const type = parseValueType(p);
  if (p.token !== Token.OpenBracket) return type;
  do {
    p.expect(Token.OpenBracket);
    instruction._pushOperand(parseValue(p, type));
    p.expect(Token.Comma);
    instruction._pushOperand(parseValue(p, p.types.label));
    p.expect(Token.CloseBracket);
  } while (p.moreOperands());
  return type;
}

function parseElementPointer(p: Parser, instruction: InstructionNode): Type | string {
  const source = (instruction._secondType = parseExplicitType(p, 'getelementptr'));
  do instruction._pushOperand(parseTypedValue(p));
  while (p.moreOperands());
  const type = elementPointerType(source, instruction);
  if (typeof type !== 'string') return type;
  for (let i = 1; i < instruction._operandCount; i++) instruction._storeOperand(i, asLiteral(instruction._operand(i)));
  return elementPointerType(source, instruction);
}

function parseVectorOperation(p: Parser, instruction: InstructionNode): Type | string {
  const opcode = instruction._info.name;
  parseOperands(p, instruction, opcode === 'extractelement' ? 2 : 3);
  if (opcode === 'shufflevector') instruction._operand2 = asLiteral(instruction._operand2!);
  return vectorResultType(opcode, instruction);
}

function parseAggregateOperation(p: Parser, instruction: InstructionNode): Type | string {
  const isInsert = instruction._info.name === 'insertvalue';
  const aggregate = parseOperands(p, instruction, isInsert ? 2 : 1);
  const indices = (instruction._detail = parseIndices(p));
  return isInsert ? aggregate : indexedMemberType(aggregate, indices);
}

function parseVariadicArgument(p: Parser, instruction: InstructionNode): Type {
  parseOperands(p, instruction, 1);
  p.expect(Token.Comma);
  return parseValueType(p);
}
