import { readFileSync } from 'node:fs';
import { IrError, printModule, verifyModule } from '@gpuir/ir-core';
import { parseModule } from '../src/index.js';

export const dialectFiles = ['llvm-3.7', 'llvm-14', 'llvm-22'];

export const sample = (name) => readFileSync(new URL(`dialects/${name}.ll`, import.meta.url), 'utf8');

/** The lines of the IR, without comments and blank ones. */
export const codeLines = (text) =>
  text
    .replace(/("[^"]*")|;.*/g, (_, string) => string ?? '')
    .split('\n')
    .map((line) => line.trimEnd())
    .filter(Boolean);

/** Parses, verifies and prints. */
export function reprint(text, options) {
  const module = parseModule(text, options);
  const errors = verifyModule(module);
  if (errors.length > 0) throw new IrError(errors);
  return codeLines(printModule(module));
}

/** The first error in the text, as `line:column: message`. */
export function errorIn(text, options) {
  try {
    reprint(text, options);
  } catch (error) {
    if (!(error instanceof IrError)) throw error;
    const [{ line, column, message }] = error.diagnostics;
    return `${line}:${column}: ${message}`;
  }
  return 'no error';
}
