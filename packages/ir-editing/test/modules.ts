import { formatDiagnostic, printFunction, printModule, verifyModule } from '@gpuir/ir-core';
import { parseModule } from '@gpuir/ir-parser';

/** Parses a module, and finds the blocks, instructions and arguments of `@f` by name. */
export function read(text) {
  const module = parseModule(text);
  const fn = module.getFunction('f');
  const values = fn ? [...fn.arguments, ...fn.blocks(), ...fn.instructions()] : [];
  return { module, fn, ...Object.fromEntries(values.map((value) => [value.name, value])) };
}

/** The module's text, once it has passed the verifier both in memory and read back. */
export function checked(module) {
  const text = printModule(module);
  for (const each of [module, parseModule(text)])
    expect(verifyModule(each).map((fault) => formatDiagnostic(fault))).toEqual([]);
  return text;
}

/** Text without comments, empty lines or indentation. */
export const plain = (text) =>
  text
    .replace(/;.*/g, '')
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
    .join('\n');

/** The lines between the braces of a function in a valid module. */
export function bodyOf(fn) {
  checked(fn.module);
  return plain(printFunction(fn)).split('\n').slice(1, -1).join('\n');
}
