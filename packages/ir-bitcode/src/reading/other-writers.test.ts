/** What LLVM reads but does not write. */
import { readFileSync } from 'node:fs';
import { verifyModule } from '@gpuir/ir-core';
import { block, disassemble, moduleOf } from '../../test/records.js';
import { literal, array, fixed } from '../bitstream/abbreviation.js';
import { BitstreamWriter } from '../bitstream/bitstream-writer.js';
import { readBitcode, writeBitcode } from '../index.js';

test("Zig's bitcode, which defines an abbreviation with two arrays, is read and written", () => {
  const bytes = readFileSync(new URL('../../test/other-writers/kernel.zig-0.15.bc', import.meta.url));
  expect(verifyModule(readBitcode(bytes))).toEqual([]);
  for (const each of [bytes, writeBitcode(readBitcode(bytes))]) {
    expect(disassemble(each).join('\n')).toMatch(/^define .*ptx_kernel void @k\(ptr addrspace\(1\) align 4 %0\)/m);
  }
});

test('a malformed abbreviation is refused once a record uses it', () => {
  const writer = new BitstreamWriter();
  writer.enter(8, 3);
  const { id } = writer.abbreviate(literal(1), array, fixed(8), array, fixed(8));
  writer.fixed(id, 3);
  writer.leave();
  expect(() => readBitcode(writer.bytes())).toThrow('an abbreviation has an array or a blob out of place');
});

test('a linkage may have the code that it had before LLVM 3.7', () => {
  expect(disassemble(moduleOf('zig 0.15.2', block(17, [7, 32]), block(11, [2]), [7, 0, 2, 1, 10, 0, 0]))).toEqual([
    '@0 = weak_odr global i32 0',
  ]);
});

test('a string or a value may come after the node that names it', () => {
  const metadata = block(15, [3, 2, 3], [2, 0, 0], [1, 'late'], [4, 'a'], [10, 0]);
  expect(disassemble(moduleOf('zig 0.15.2', block(17, [7, 32]), block(11, [4, 14]), metadata))[1]).toBe(
    '!0 = !{i32 7, !"late"}',
  );
});

test("LLVM 23's list of hashes is passed over", () => {
  expect(disassemble(moduleOf('LLVM23.1.0', [20, 0, 0], [2, 'amdgpu']))).toContain('target triple = "amdgpu"');
});

test("LLVM 23's byte constants are read", () => {
  const types = block(17, [27, 8], [11, 1, 0]);
  const variables = [0, 1, 1].map((type, i) => [7, type, 2, 4 + i, 0, 0, 0]);
  const constants = block(11, [1, 0], [35, 14], [1, 1], [8, 'A'], [22, 66]);
  expect(disassemble(moduleOf('LLVM23.1.0', types, ...variables, constants))).toEqual([
    '@0 = global b8 7',
    '@1 = global [1 x b8] [b8 65]',
    '@2 = global [1 x b8] [b8 66]',
  ]);
});

test.each([
  [1, 'nneg'],
  [(2 << 1) | 1, 'nnan nneg'],
])('flags %i of uitofp are %s', (flags, text) => {
  const types = block(17, [7, 32], [21, 0, 0, 0], [3]);
  const body = block(12, [1, 1], [3, 1, 2, 5, flags], [10, 2]);
  expect(disassemble(moduleOf('LLVM23.1.0', types, [8, 1, 0, 0, 0, 0, 0, 0, 0], body))[1]).toContain(
    `uitofp ${text} i32`,
  );
});

test('a bare byval takes the type of its pointee when pointers are read as opaque', () => {
  const attributes = [block(10, [3, 1, 1, 0, 3]), block(9, [2, 1])];
  const types = block(17, [7, 64], [8, 0, 0], [2], [21, 0, 2, 1]);
  const bytes = moduleOf('LLVM8.0.1', ...attributes, types, [8, 3, 0, 1, 0, 1, 0, 0, 0]);
  expect(disassemble(bytes)).toEqual(['declare void @0(i64* byval)']);
  expect(disassemble(bytes, true)).toEqual(['declare void @0(ptr byval(i64))']);
});
