/** Global variables, aliases and ifuncs. */
import type { Constant, GlobalProperties, GlobalValue, Type, VariableProperties } from '@gpuir/ir-core';
import { type Attachment, GlobalAlias, GlobalVariable, isValidAs } from '@gpuir/ir-core/internal';
import { Token } from '../lexing/token.js';
import type { Parser } from '../parser.js';
import { parseAttributes } from '../syntax/attributes.js';
import { parseExpression } from '../syntax/constant-expressions.js';
import { parseAttachment } from '../syntax/metadata.js';
import { parseAddressSpace, parseType } from '../syntax/types.js';
import { parseConstant, parseDeferrable, parseTypedConstant } from '../syntax/values.js';
import {
  applyPrefix,
  parsePlacement,
  parsePrefix,
  parseThreadLocal,
  parseUnnamedAddress,
  type Unfinished,
} from './global-properties.js';
import type { GlobalName, TopLevelState } from './top-level-state.js';

const ALIAS_KINDS = ['alias', 'ifunc'] as const;
const VARIABLE_KINDS = ['global', 'constant'];
const SANITIZERS = ['no_sanitize_address', 'no_sanitize_hwaddress', 'sanitize_memtag', 'sanitize_address_dyninit'];

/** `@name = ...`, or the same without the name, which LLVM 3.7 allows. */
export function parseNamedGlobal(p: Parser, state: TopLevelState): void {
  const hasName = p.token !== Token.Keyword;
  const name = state.parseName();
  if (hasName) p.expect(Token.Equals);
  const isDeclaration = p.keyword === 'external' || p.keyword === 'extern_weak';
  const prefix = parsePrefix(p);
  const threadLocal = parseThreadLocal(p);
  const unnamedAddress = parseUnnamedAddress(p);
  const kind = p.acceptOneOf(ALIAS_KINDS);
  const global = kind ? parseAlias(p, state, name, kind) : parseVariable(p, state, name, isDeclaration);
  const unfinished: Unfinished<GlobalProperties> = global;
  applyPrefix(unfinished, prefix);
  unfinished.threadLocal = threadLocal;
  unfinished.unnamedAddress = unnamedAddress;
  parseTrailer(p, state, global);
}

function parseVariable(p: Parser, state: TopLevelState, name: GlobalName, isDeclaration: boolean): GlobalVariable {
  const space = parseAddressSpace(p, 0);
  const externallyInitialized = p.acceptKeyword('externally_initialized');
  const isConstant = p.expectOneOf(VARIABLE_KINDS, 'the kind of variable') === 'constant';
  const start = p.start;
  const type = parseType(p);
  if (type.kind === 'function' || !isValidAs('pointee', type)) p.fail(`a variable cannot hold ${type}`, start);
  const variable = new GlobalVariable(p.module, type, space);
  const unfinished: Unfinished<VariableProperties> = variable;
  unfinished.isConstant = isConstant;
  unfinished.externallyInitialized = externallyInitialized;
  state.define(variable, name);
  if (!isDeclaration && !p.initializerSkimmer?.skim(variable)) {
    parseDeferrable(
      p,
      () => parseConstant(p, type),
      (initializer) => variable._setOperand(0, initializer),
    );
  }
  return variable;
}

function parseAlias(p: Parser, state: TopLevelState, name: GlobalName, kind: 'alias' | 'ifunc'): GlobalAlias {
  const start = p.start;
  let valueType: Type | undefined = p.token === Token.Keyword && p.word.opcode !== null ? undefined : parseType(p);
  if (valueType === undefined || !p.accept(Token.Comma)) {
    valueType = undefined;
    p.seek(start);
  }
  p.evidence.aliasValueTypes ||= valueType !== undefined;
  let alias: GlobalAlias | undefined;
  const use = (target: Constant): void => {
    const pointer = target.type;
    if (pointer.kind !== 'pointer') p.fail(`an ${kind} must name a pointer, not ${pointer}`, start);
    const type = valueType ?? pointer.pointee ?? p.fail(`with opaque pointers an ${kind} must give its type`, start);
    if (alias === undefined) state.define((alias = new GlobalAlias(kind, p.module, type, pointer.addressSpace)), name);
    alias._setOperand(0, target);
  };
  parseDeferrable(
    p,
    () => (p.token === Token.Keyword && p.word.opcode ? parseExpression(p) : parseTypedConstant(p)),
    use,
  );
  return alias!;
}

function parseTrailer(p: Parser, state: TopLevelState, global: GlobalValue): void {
  let last: Attachment | null = null;
  while (p.accept(Token.Comma)) {
    if (global.kind !== 'variable' && p.keyword !== 'partition' && p.token !== Token.MetadataName) {
      p.fail(`an ${global.kind} can have only a partition or metadata`);
    }
    if (parsePlacement(p, state, global)) continue;
    if (p.token === Token.MetadataName) {
      last = parseAttachment(p, last);
      global._attachments ??= last;
    } else if (global.kind === 'variable' && p.acceptKeyword('code_model')) {
      Object.assign(global, { codeModel: p.expectString() });
    } else if (global.kind === 'variable' && SANITIZERS.includes(p.keyword)) {
      Object.assign(global, { sanitizers: [...global.sanitizers, p.acceptOneOf(SANITIZERS)] });
    } else {
      p.fail('expected a property of a global, such as align or section');
    }
  }
  if (global.kind === 'variable' && (p.token === Token.AttributeGroup || p.token === Token.String)) {
    Object.assign(global, { attributes: parseAttributes(p, 'function') });
  }
}
