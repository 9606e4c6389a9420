/** `call`, `invoke` and `callbr`. */
import { AttributeList, AttributeSet, type FunctionType, InlineAssembly, type Type, type Value } from '@gpuir/ir-core';
import {
  ASSEMBLY_FLAGS,
  type CallDetail,
  FLAG_BITS,
  InstructionNode,
  isValidAs,
  mismatchMessage,
  OPCODES,
} from '@gpuir/ir-core/internal';
import { Token } from '../lexing/token.js';
import type { Parser } from '../parser.js';
import { parseAttributes, parseCallingConvention, parseParameterAttributes } from '../syntax/attributes.js';
import { parseExpression, parseFlags } from '../syntax/constant-expressions.js';
import { parseAddressSpace, parseType, parseValueType } from '../syntax/types.js';
import { parseTypedValue, parseValue } from '../syntax/values.js';
import { pushDestination, pushDestinations } from './control-flow.js';

const NO_BUNDLES: CallDetail['bundles'] = [];
const NO_PARAMETERS: AttributeSet[] = [];

/** A call that starts with `tail`, `musttail` or `notail`; undefined if that is not what comes next. */
export function parseTailCall(p: Parser): InstructionNode | undefined {
  if (p.keyword !== 'tail' && p.keyword !== 'musttail' && p.keyword !== 'notail') return undefined;
  const instruction = new InstructionNode(OPCODES.call, p.types.void);
  const marker = p.word.flagBits;
  p.next();
  p.expectKeyword('call');
  instruction._flags = marker | parseFlags(p, OPCODES.call);
  instruction.type = marker === FLAG_BITS.musttail ? parseMustTailCall(p, instruction) : parseCall(p, instruction);
  return instruction;
}

function parseMustTailCall(p: Parser, instruction: InstructionNode): Type {
  const start = p.start;
  p.tookEllipsis = false;
  const type = parseCall(p, instruction);
  if (p.tookEllipsis === (instruction._secondType as FunctionType).variadic) return type;
  return p.fail("the arguments of a musttail call must end in '...' if, and only if, it is variadic", start);
}

export function parseCall(p: Parser, instruction: InstructionNode): Type {
  const callingConvention = parseCallingConvention(p);
  const result = parseAttributes(p, 'result');
  const space = parseAddressSpace(p, p.module._dataLayout.programAddressSpace);
  const written = parseType(p);
  // The callee's type follows from the arguments, so unless it is a known global it is read after them.
  const calleeStart = p.start;
  const known = p.token === Token.GlobalName ? p.word.global : null;
  skipCallee(p);
  const parameters = parseArguments(p, instruction);
  const type = written.kind === 'function' ? written : impliedType(p, written, instruction, known);
  const pointer = p.types.pointer(type, space);
  const callee = known?.type === pointer ? known : parseCalleeAt(p, calleeStart, type, pointer);
  const fn = parseAttributes(p, 'function');
  const isPlain = fn === AttributeSet.empty && result === AttributeSet.empty && parameters === NO_PARAMETERS;
  const attributes = isPlain ? AttributeList.empty : new AttributeList(fn, result, parameters);
  const argumentCount = instruction._operandCount;
  const bundles = p.token === Token.OpenBracket ? parseBundles(p, instruction) : NO_BUNDLES;
  if (instruction._info.terminator) parseDestinations(p, instruction);
  instruction._pushOperand(callee);
  instruction._secondType = type;
  instruction._detail = { callingConvention, attributes, argumentCount, bundles };
  return type.returnType;
}

function skipCallee(p: Parser): void {
  if (p.token !== Token.Keyword) return p.next();
  if (p.word.opcode !== null) return void parseExpression(p);
  const { keyword } = p;
  p.next();
  if (keyword === 'asm') parseAssembly(p, p.types.function(p.types.void, []));
  else if (keyword === 'dso_local_equivalent' || keyword === 'no_cfi') p.next();
  else if (keyword === 'ptrauth' || keyword === 'blockaddress') skipParentheses(p);
}

function skipParentheses(p: Parser): void {
  let depth = 0;
  do {
    if (p.token === Token.End) p.fail("expected ')'");
    depth += p.token === Token.OpenParen ? 1 : p.token === Token.CloseParen ? -1 : 0;
    p.next();
  } while (depth > 0);
}

function parseCalleeAt(p: Parser, start: number, type: FunctionType, pointer: Type): Value {
  const resume = p.start;
  p.seek(start);
  if (p.token === Token.GlobalName) checkNamedCallee(p, type, pointer);
  const callee = p.acceptKeyword('asm') ? parseAssembly(p, type) : parseValue(p, pointer);
  p.seek(resume);
  return callee;
}

function checkNamedCallee(p: Parser, type: FunctionType, pointer: Type): void {
  const word = p.word;
  const { returnType } = type;
  if (word.global === null && word.text.startsWith('llvm.') && p.module.dialect.opaquePointers && p.isTopLevelDone) {
    // Recent releases let an intrinsic be called without a declaration.
    const fn = p.module.getFunction(word.text) ?? p.module.addFunction(word.text, type);
    fn._implicit = true;
    word.global = fn;
  } else if (returnType.kind === 'pointer' && returnType === word.global?.type && returnType !== pointer) {
    p.fail("a '*' after the type of the callee is the syntax of LLVM 3.6, and gpuir reads 3.7 and later");
  } else if (word.global?.kind === 'function' && word.global.type !== pointer && word.global.functionType !== type) {
    p.fail(mismatchMessage(`@${word.text}`, word.global.type, pointer));
  }
}

/** The `asm` has been read. */
function parseAssembly(p: Parser, type: FunctionType): InlineAssembly {
  const flags = ASSEMBLY_FLAGS.filter((flag) => p.acceptKeyword(flag));
  const assembly = p.expectString();
  p.expect(Token.Comma);
  return new InlineAssembly(type, assembly, p.expectString(), flags);
}

function parseArguments(p: Parser, instruction: InstructionNode): AttributeSet[] {
  let parameters = NO_PARAMETERS;
  p.expect(Token.OpenParen);
  if (p.accept(Token.CloseParen)) return parameters;
  do {
    if (p.token === Token.Ellipsis && instruction.hasFlag('musttail')) {
      p.tookEllipsis = true;
      p.next();
      break;
    }
    const type = parseValueType(p);
    const attributes = type.kind === 'metadata' ? AttributeSet.empty : parseParameterAttributes(p);
    if (attributes !== AttributeSet.empty) {
      if (parameters === NO_PARAMETERS) parameters = [];
      while (parameters.length < instruction._operandCount) parameters.push(AttributeSet.empty);
      parameters.push(attributes);
    }
    instruction._pushOperand(parseValue(p, type));
  } while (p.accept(Token.Comma));
  p.expect(Token.CloseParen);
  return parameters;
}

/** The function type of a call that gives only its result's. It is nearly always the callee's own. */
function impliedType(p: Parser, returnType: Type, instruction: InstructionNode, callee: Value | null): FunctionType {
  const count = instruction._operandCount;
  const own = callee?.kind === 'function' ? callee.functionType : undefined;
  if (own?.returnType === returnType && own.parameters.length === count && !own.variadic) {
    let matching = 0;
    while (matching < count && own.parameters[matching] === instruction._operand(matching).type) matching++;
    if (matching === count) return own;
  }
  if (!isValidAs('result', returnType)) p.fail(`a function cannot return ${returnType}`);
  return p.types.function(
    returnType,
    instruction.operands().map((operand) => operand.type),
  );
}

function parseBundles(p: Parser, instruction: InstructionNode): CallDetail['bundles'] {
  const bundles: CallDetail['bundles'][number][] = [];
  p.next();
  if (p.token === Token.CloseBracket) p.fail('expected an operand bundle');
  p.list(Token.CloseBracket, () => {
    const tag = p.expectString();
    const before = instruction._operandCount;
    p.expect(Token.OpenParen);
    p.list(Token.CloseParen, () => instruction._pushOperand(parseTypedValue(p)));
    bundles.push({ tag, count: instruction._operandCount - before });
  });
  return bundles;
}

function parseDestinations(p: Parser, instruction: InstructionNode): void {
  p.expectKeyword('to');
  pushDestination(p, instruction);
  if (instruction._info.name === 'callbr') return pushDestinations(p, instruction);
  p.expectKeyword('unwind');
  pushDestination(p, instruction);
}
