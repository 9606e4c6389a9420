/** Reads one input, from a file or from standard input, as the flags ask. */
import type { Module } from '@gpuir/ir-core';
import { loadModule, requireReadableSize } from '@gpuir/toolkit/internal';
import { type Arguments, isSet, valueOf } from '../command-line/parse-arguments.js';
import { fs } from '../node-modules.js';
import { readAll } from './descriptors.js';
import { fileError } from './file-error.js';

/** What messages call an input. */
export function nameOfInput(file: string): string {
  return file === '-' ? '<stdin>' : file;
}

/** The bytes of a file. One past the size limit is refused before it is read. */
export function readBytes(file: string): Uint8Array {
  const checkSize = (size: number): void => requireReadableSize(size, nameOfInput(file));
  let descriptor = 0;
  try {
    if (file !== '-') descriptor = fs.openSync(file, 'r');
    const status = fs.fstatSync(descriptor);
    checkSize(status.size);
    return status.isFile() ? fs.readFileSync(descriptor) : readAll(descriptor, checkSize);
  } catch (error) {
    throw fileError(error, 'read', nameOfInput(file));
  } finally {
    if (descriptor !== 0) fs.closeSync(descriptor);
  }
}

/** The module in a file, not yet verified. */
export async function readInput(file: string, args: Arguments, bytes = readBytes(file)): Promise<Module> {
  const opaquePointers = isSet(args, 'opaque-pointers') || undefined;
  const ignoreDigest = isSet(args, 'ignore-digest');
  const options = { name: nameOfInput(file), opaquePointers, from: valueOf(args, 'from'), ignoreDigest };
  const module = await loadModule(bytes, options);
  const triple = valueOf(args, 'mtriple');
  if (triple && triple !== module.triple) module.setTriple(triple);
  return module;
}
