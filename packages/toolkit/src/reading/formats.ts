/** Tells what a file holds from its first bytes, whatever its name. */
import { IrError, limits } from '@gpuir/ir-core';

/** How to read a file: as UTF-8 or UTF-16 text, or with the bitcode reader. */
export type Format = 'utf-8' | 'utf-16le' | 'utf-16be' | 'bitcode' | 'container';

const spirv = { refusal: 'this is SPIR-V, not LLVM IR: translate it with llvm-spirv -r' };
const utf32 = { refusal: 'this is UTF-32 text: save it as UTF-8' };
const compressed = (kind: string): { refusal: string } => ({
  refusal: `this is ${kind}, not LLVM IR: unpack it first`,
});
const compiled = (kind: string): { refusal: string } => ({
  refusal: `this is ${kind}, not LLVM IR: compile with -emit-llvm`,
});

/** The first match wins. Anything else is taken for UTF-8 text, and the parser says what is wrong with it. */
const MAGIC_NUMBERS: readonly (readonly [string, Format | { readonly refusal: string }])[] = [
  ['BC\xc0\xde', 'bitcode'],
  ['\xde\xc0\x17\x0b', 'bitcode'], // In the wrapper of Apple's targets.
  ['DXBC', 'container'], // The container of DXIL, and of Shader Model 5 bytecode.
  ['\xff\xfe\x00\x00', utf32],
  ['\x00\x00\xfe\xff', utf32],
  ['\xff\xfe', 'utf-16le'],
  ['\xfe\xff', 'utf-16be'],
  ['\x03\x02\x23\x07', spirv],
  ['\x07\x23\x02\x03', spirv],
  ['\x7fELF', compiled('an ELF object')],
  ['\xcf\xfa\xed\xfe', compiled('a Mach-O object')],
  ['MZ\x90\x00', compiled('a Windows executable')],
  ['\x00asm', compiled('WebAssembly')],
  ['\x50\xed\x55\xba', compiled('a CUDA fat binary')],
  ['MTLB', { refusal: 'this is a Metal library, not LLVM IR: extract its bitcode first' }],
  ['__CLANG_OFFLOAD_BUNDLE__', compressed('a clang offload bundle')],
  ['!<arch>\n', compressed('an ar archive')],
  ['PK\x03\x04', compressed('a zip archive')],
  ['\x1f\x8b', compressed('a gzip file')],
  ['\xfd7zXZ\x00', compressed('an xz file')],
  ['\x28\xb5\x2f\xfd', compressed('a zstd file')],
  ['BZh', compressed('a bzip2 file')],
  ['\x1b[', { refusal: "this text holds a terminal's colour codes: save it again without colour" }],
  ['version https://git-lfs', { refusal: 'this is a Git LFS pointer, not LLVM IR: run git lfs pull' }],
];

/** The format of `bytes`. Throws an `IrError` that names the cause if they are known not to be IR. */
export function formatOf(bytes: Uint8Array, name: string | undefined): Format {
  const start = String.fromCharCode(...bytes.subarray(0, 32));
  const format = MAGIC_NUMBERS.find(([magic]) => start.startsWith(magic))?.[1] ?? 'utf-8';
  if (typeof format === 'string') return format;
  throw new IrError([{ severity: 'error', file: name, message: format.refusal }]);
}

/** Throws an `IrError` if an input of that many bytes is past the limit. */
export function requireReadableSize(size: number, name: string | undefined): void {
  if (size <= limits.inputSize) return;
  const message = `the input is larger than the limit of ${limits.inputSize / 2 ** 30} GiB: split it with llvm-split`;
  throw new IrError([{ severity: 'error', file: name, message }]);
}
