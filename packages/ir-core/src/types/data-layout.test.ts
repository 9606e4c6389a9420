import { DataLayout, Module } from '../index.js';

const { types } = new Module();
const { i1, i8, i16, i32, i64, float } = types;
const DXIL = 'e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f:64:64-n8:16:32:64';

test.each([
  ['', i1, 1, 1, 1],
  ['', i64, 8, 8, 4],
  ['', types.integer(24), 3, 4, 4],
  ['i64:64', types.integer(200), 25, 32, 8],
  ['', types.vector(float, 3), 12, 16, 16],
  ['', types.vector(i1, 9), 2, 2, 2],
  ['', types.x86_fp80, 10, 16, 16],
  ['', types.struct([i8, i32, i8]), 12, 12, 4],
  ['', types.struct([i8, i32], true), 5, 5, 1],
  ['p3:32:32', types.pointer(i8, 3), 4, 4, 4],
  ['p3:32:32', types.pointer(i8, 1), 8, 8, 8],
  [DXIL, i8, 1, 4, 4],
  [DXIL, types.array(types.half, 3), 12, 12, 4],
])('under "%s", %s stores %d bytes, takes %d and is aligned to %d', (text, type, store, alloc, alignment) => {
  const layout = new DataLayout(text);
  expect([layout.storeSizeOf(type), layout.allocSizeOf(type), layout.abiAlignmentOf(type)]).toEqual([
    store,
    alloc,
    alignment,
  ]);
});

test('fields are padded to their alignment', () => {
  const type = types.struct([i8, i16, i64]);
  expect(new DataLayout('').fieldOffsetsOf(type)).toEqual([0, 2, 4]);
  expect(new DataLayout(DXIL).fieldOffsetsOf(type)).toEqual([0, 4, 8]);
});

test('address spaces, index widths and byte order are read', () => {
  const layout = new DataLayout('E-p7:160:256:256:32-A5-G1-P2-ni:7:8');
  expect(layout).toMatchObject({
    bigEndian: true,
    allocaAddressSpace: 5,
    globalsAddressSpace: 1,
    programAddressSpace: 2,
  });
  expect([layout.pointerBits(7), layout.indexBits(7)]).toEqual([160, 32]);
});

test.each([
  '^',
  'm:v',
  'n0',
  'p:64',
  'p:0:32',
  'i32',
  'i32:24',
  'v128:0',
  'a1:64',
  'e-',
  'e--n8',
  'S24',
  'i8:8:524288',
])('"%s" is refused', (text) => {
  expect(() => new DataLayout(text)).toThrow(SyntaxError);
});

test('fields that older releases ignore are ignored', () => {
  const layout = new DataLayout('E:1-S64:64-s0:64-i16:32:32:8:8:8');
  expect([layout.bigEndian, layout.abiAlignmentOf(i16)]).toEqual([true, 4]);
});
