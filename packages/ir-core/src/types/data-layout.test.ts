import { DataLayout, Module } from '../index.js';
import { layoutInEffect } from './data-layout-in-effect.js';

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

describe("in DXC's dialect", () => {
  const layout = layoutInEffect(new DataLayout(DXIL), 'dxil-ms-dx', { family: 'dxil', newest: 3.7 });

  test.each([
    [types.vector(float, 3), 12, 4, 4],
    [types.vector(types.half, 2), 8, 4, 4],
    [types.vector(i1, 4), 16, 4, 4],
    [types.vector(types.double, 3), 24, 8, 8],
  ])('%s takes %d bytes, is aligned to %d, and has a lane every %d', (type, size, alignment, stride) => {
    expect([layout.storeSizeOf(type), layout.allocSizeOf(type)]).toEqual([size, size]);
    expect([layout.abiAlignmentOf(type), layout.laneStrideOf(type)]).toEqual([alignment, stride]);
  });

  test('a vector follows a scalar field without padding, and a bitcast sees only its lanes', () => {
    expect(layout.fieldOffsetsOf(types.struct([float, types.vector(float, 3), float]))).toEqual([0, 4, 16]);
    expect(layout.bitSizeOf(types.vector(types.half, 2))).toBe(32);
  });
});

test.each([
  ['', 'amdgcn-amd-amdhsa', 22, 32],
  ['', 'amdgpu-amd-amdhsa', 23, 32],
  ['', 'amdgcn-amd-amdhsa', 16, 64],
  ['e', 'amdgcn-amd-amdhsa', 22, 64],
  ['', 'nvptx-nvidia-cuda', 22, 32],
  ['', 'unheard-of', 22, 64],
])('under "%s" for %s in LLVM %d, a shared pointer has %d bits', (text, triple, newest, bits) => {
  const layout = layoutInEffect(new DataLayout(text), triple, { family: 'llvm', newest });
  expect([layout.pointerBits(3), layout.text]).toEqual([bits, text]);
});

test('"ve" aligns a vector as its element, unless its size has an alignment of its own', () => {
  const layout = new DataLayout('ve');
  expect([3, 4].map((lanes) => layout.abiAlignmentOf(types.vector(float, lanes)))).toEqual([4, 16]);
});

test('pointers that are no plain numbers are known', () => {
  const layout = new DataLayout('pu2:32:32-ni:7:8');
  expect([0, 2, 3, 7, 8].map((space) => layout.isIntegral(space))).toEqual([true, false, true, false, false]);
});

test('a null of all ones is known', () => {
  const layout = new DataLayout('pz1:64:64-po3:32:32');
  expect([0, 1, 3].map((space) => layout.isNullAllOnes(space))).toEqual([false, false, true]);
});
