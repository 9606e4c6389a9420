/** The headers of functions. A body is skipped here, and read when it is first used. */
import { AttributeList, AttributeSet, type FunctionProperties, type Type } from '@gpuir/ir-core';
import { type Attachment, decodeAlignment, FUNCTION_OPERANDS, IrFunction, isValidAs } from '@gpuir/ir-core/internal';
import { parseBody } from '../bodies/body.js';
import { Token } from '../lexing/token.js';
import type { Word } from '../lexing/words.js';
import type { Parser } from '../parser.js';
import { parseAttributes, parseCallingConvention, parseParameterAttributes } from '../syntax/attributes.js';
import { parseAttachment } from '../syntax/metadata.js';
import { parseAddressSpace, parseType, parseValueType } from '../syntax/types.js';
import { parseDeferrable, parseTypedConstant } from '../syntax/values.js';
import { applyPrefix, parsePlacement, parsePrefix, parseUnnamedAddress, type Unfinished } from './global-properties.js';
import type { TopLevelState } from './top-level-state.js';

interface Parameters {
  readonly types: Type[];
  readonly attributes: AttributeSet[];
  /** Each one's name, or else its number. */
  readonly keys: (Word | number)[];
  variadic: boolean;
}

/** `define ...` or `declare ...`. */
export function parseFunction(p: Parser, state: TopLevelState): void {
  const isDefinition = p.keyword === 'define';
  p.next();
  const leading = isDefinition ? null : parseAttachments(p);
  const prefix = parsePrefix(p);
  const callingConvention = parseCallingConvention(p);
  const result = parseAttributes(p, 'result');
  const typeStart = p.start;
  const returnType = parseType(p);
  if (!isValidAs('result', returnType)) p.fail(`a function cannot return ${returnType}`, typeStart);
  if (p.token !== Token.GlobalName && p.token !== Token.GlobalNumber) p.fail('expected the name of a function');
  const name = state.parseName();
  const parameters = parseParameters(p, isDefinition);
  const unnamedAddress = parseUnnamedAddress(p);
  const space = parseAddressSpace(p, p.module.dataLayout.programAddressSpace);
  const fn = new IrFunction(p.module, p.types.function(returnType, parameters.types, parameters.variadic), space);
  parameters.keys.forEach((key, index) => {
    if (typeof key === 'number') fn._arguments[index]._slot = key;
    else fn._arguments[index]._name = key.text;
  });
  state.define(fn, name);
  const unfinished: Unfinished<FunctionProperties> = fn;
  applyPrefix(unfinished, prefix);
  unfinished.callingConvention = callingConvention;
  unfinished.unnamedAddress = unnamedAddress;
  unfinished.attributes = new AttributeList(parseTrailer(p, state, fn), result, parameters.attributes.slice());
  fn._attachments = isDefinition ? parseAttachments(p) : leading;
  if (isDefinition) skipBody(p, state, fn);
}

function parseAttachments(p: Parser): Attachment | null {
  if (p.token !== Token.MetadataName) return null;
  const first = parseAttachment(p, null);
  let last = first;
  while (p.token === Token.MetadataName) last = parseAttachment(p, last);
  return first;
}

function parseParameters(p: Parser, isDefinition: boolean): Parameters {
  const parameters: Parameters = { types: [], attributes: [], keys: [], variadic: false };
  const names = new Set<Word>();
  let nextNumber = 0;
  // Up to LLVM 16, a first argument without a name is left out when the written numbers are checked.
  let uncounted = 0;
  p.expect(Token.OpenParen);
  p.list(Token.CloseParen, () => {
    if (parameters.variadic) p.fail("nothing can follow '...'");
    parameters.variadic = p.accept(Token.Ellipsis);
    if (parameters.variadic) return;
    parameters.types.push(parseValueType(p));
    parameters.attributes.push(parseParameterAttributes(p));
    if (p.token === Token.LocalName && p.word.text !== '') {
      if (names.has(p.word)) p.fail(`redefinition of %${p.word.text}`);
      names.add(p.word);
      parameters.keys.push(p.word);
    } else {
      const isNumbered = p.token === Token.LocalNumber;
      if (isDefinition) p.evidence.numberedArguments ||= isNumbered;
      if (!isNumbered && parameters.keys.length === 0) uncounted = 1;
      if (isNumbered && isDefinition && p.number !== nextNumber && p.number !== nextNumber - uncounted) {
        p.scope.checkGap(p.number, p.start, nextNumber);
        nextNumber = p.number;
      }
      parameters.keys.push(nextNumber++);
    }
    if (p.token === Token.LocalName || p.token === Token.LocalNumber) p.next();
  });
  return parameters;
}

/** Reads all that may follow the parameters but attachments, and returns the function's attributes. */
function parseTrailer(p: Parser, state: TopLevelState, fn: IrFunction): AttributeSet {
  let attributes = AttributeSet.empty;
  for (;;) {
    const more = parseAttributes(p, 'function');
    if (more !== AttributeSet.empty) {
      attributes =
        attributes === AttributeSet.empty ? more : AttributeSet._from([...attributes._entries, ...more._entries]);
    }
    const operand = (FUNCTION_OPERANDS as readonly string[]).indexOf(p.keyword);
    if (operand >= 0) {
      p.next();
      parseDeferrable(
        p,
        () => parseTypedConstant(p),
        (constant) => fn._setOperand(operand, constant),
      );
    } else if (p.acceptKeyword('prefalign')) {
      p.expect(Token.OpenParen);
      Object.assign(fn, { preferredAlignment: decodeAlignment(p.expectAlignment()) });
      p.expect(Token.CloseParen);
    } else if (p.acceptKeyword('gc')) {
      Object.assign(fn, { garbageCollector: p.expectString() });
    } else if (!parsePlacement(p, state, fn)) {
      return attributes;
    }
  }
}

function skipBody(p: Parser, state: TopLevelState, fn: IrFunction): void {
  if (p.token !== Token.OpenBrace) p.fail("expected '{' to start the function's body");
  fn._bodyOffset = p.start;
  const end = p.findings.closingOf(p.start);
  if (end === undefined) {
    // The braces do not pair up. Reading the body now finds out where.
    parseBody(p, fn);
    p.fail('the braces of this function do not pair up');
  }
  fn._reader = state.reader;
  p.seek(end + 1);
}
