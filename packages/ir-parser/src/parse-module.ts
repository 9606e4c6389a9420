import { IrError, limits, Module } from '@gpuir/ir-core';
import { SourceFile, statedDialect } from '@gpuir/ir-core/internal';
import { type Findings, survey } from './lexing/survey.js';
import { DialectEvidence } from './module/dialect-evidence.js';
import { parseTopLevel } from './module/top-level.js';
import { Parser } from './parser.js';

/** How to read text. */
export interface ParseOptions {
  /** Names the input in diagnostics. */
  readonly name?: string;
  /** The dialect that the input is in, such as `llvm14` or `dxil`. By default the input itself tells. */
  readonly from?: string;
  /** True reads `i32*` as `ptr`; false refuses `ptr`. By default pointers are opaque if the text has any `ptr`. */
  readonly opaquePointers?: boolean;
}

const NEWLINE = 10;
/** Below this, too few lines repeat to pay for compiling the code that looks for them. */
const LARGE_TEXT = 1 << 19;
const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];

/**
 * Reads a module's top level. Each function's body is read when it is first used, so a syntax error there is
 * thrown, as an `IrError`, at that time. The module keeps the bytes: do not change them. Nothing is verified.
 */
export function parseModule(text: string | Uint8Array, options: ParseOptions = {}): Module {
  return parseText(text, options, text.length >= LARGE_TEXT);
}

/** The result is the same with or without the shortcuts for lines that repeat. */
export function parseText(text: string | Uint8Array, options: ParseOptions, takesShortcuts: boolean): Module {
  const { name = '<input>' } = options;
  const given = typeof text === 'string' ? new TextEncoder().encode(text) : text;
  if (given.length > limits.inputSize) {
    throw new IrError([{ severity: 'error', file: name, message: 'the input is larger than the limit of 1 GiB' }]);
  }
  const bytes = endingInNewline(given, BYTE_ORDER_MARK.every((byte, i) => given[i] === byte) ? 3 : 0);
  const findings = survey(bytes);
  const read = (): Module => {
    const evidence = new DialectEvidence(findings, statedDialect(options.from, name), options.opaquePointers);
    const module = new Module({ name, dialect: evidence.dialect });
    module._source = new SourceFile(name, bytes);
    parseTopLevel(new Parser(module, module._source, findings, evidence, takesShortcuts));
    return module;
  };
  const module = read();
  return findings.hasAmbiguousLabels ? settleLabels(module, findings, read) : module;
}

/**
 * Up to LLVM 8, `7:` is a block whose name is "7". Where nothing else shows the text to be later than that, the
 * bodies are read at once, and if they make no sense with numbered blocks, they are read again with named ones.
 */
function settleLabels(module: Module, findings: Findings, read: () => Module): Module {
  const failureOf = (candidate: Module): IrError | undefined => {
    try {
      return void candidate._loadBodies();
    } catch (error) {
      if (error instanceof IrError) return error;
      throw error;
    }
  };
  const failure = failureOf(module);
  if (failure === undefined) return module;
  findings.hasNumberedLabel = false;
  const older = read();
  if (failureOf(older) === undefined) return older;
  throw failure;
}

/** A final newline ends every token, so the lexer's inner loops need no test for the end of the input. */
function endingInNewline(bytes: Uint8Array, start: number): Uint8Array {
  // A plain view, even of a Node buffer, keeps the lexer's loads monomorphic.
  const view = new Uint8Array(bytes.buffer, bytes.byteOffset + start, bytes.length - start);
  if (view.at(-1) === NEWLINE) return view;
  const copy = new Uint8Array(view.length + 1);
  copy.set(view);
  copy[view.length] = NEWLINE;
  return copy;
}
