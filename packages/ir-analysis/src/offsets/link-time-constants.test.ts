import { parseModule } from '@gpuir/ir-parser';
import { isLinkTimeConstant, nullAddressOf } from '../index.js';

const GLOBALS = `
  @g = global [4 x i32] zeroinitializer
  @h = global i32 0
  @device = addrspace(1) global i32 0
  @shared = addrspace(3) global i32 undef
  @local = thread_local global i32 0
  @imported = external dllimport global i32
  @region = addrspace(2) global i32 undef
  @ownName = thread_local alias i32, ptr @h
  @other = alias i32, ptr @local`;

function storedValue(operand: string, triple: string) {
  const text = `target triple = "${triple}"${GLOBALS}\ndefine void @f(ptr %p) {\nstore ${operand}, ptr %p\nret void\n}`;
  return parseModule(text).getFunction('f')!.entry.first!.operand(0);
}

test.each([
  ['<2 x float> <float 1.0, float undef>', true],
  ['ptr @f', true],
  ['ptr getelementptr (i32, ptr @g, i64 2)', true],
  ['i64 add (i64 ptrtoint (ptr @g to i64), i64 4)', true],
  ['ptr inttoptr (i32 16 to ptr)', true],
  ['ptr addrspacecast (ptr addrspace(1) @device to ptr)', true],
  ['ptr %p', false],
  ['i64 xor (i64 ptrtoint (ptr @g to i64), i64 5)', false],
  ['i64 add (i64 ptrtoint (ptr @g to i64), i64 ptrtoint (ptr @h to i64))', false],
  ['i64 sub (i64 0, i64 ptrtoint (ptr @g to i64))', false],
  ['i32 ptrtoint (ptr @g to i32)', false],
  ['double bitcast (i64 ptrtoint (ptr @g to i64) to double)', false],
  ['ptr getelementptr (i8, ptr @g, i64 ptrtoint (ptr @h to i64))', false],
  ['ptr addrspace(3) @shared', false],
  ['[1 x ptr] [ptr addrspacecast (ptr addrspace(3) @shared to ptr)]', false],
  ['ptr addrspace(1) addrspacecast (ptr @g to ptr addrspace(1))', false],
  ['ptr @local', false],
  ['ptr @other', false],
  ['ptr @imported', false],
])('a linker can compute %s: %s', (operand, expected) => {
  expect(isLinkTimeConstant(storedValue(operand, 'nvptx64-nvidia-cuda'))).toBe(expected);
});

test.each([
  ['nvptx64', 'ptr @ownName', false],
  ['nvptx64', '<2 x ptr> getelementptr (i32, ptr @g, <2 x i64> <i64 0, i64 1>)', false],
  ['nvptx64', 'float bitcast (i32 1 to float)', true],
  ['nvptx64', 'i32 ptrtoint (ptr getelementptr (i64, ptr null, i32 1) to i32)', true],
  ['nvptx64', 'ptr addrspacecast (ptr addrspace(3) null to ptr)', false],
  ['spir64', 'ptr addrspace(4) addrspacecast (ptr addrspace(1) @device to ptr addrspace(4))', true],
  ['spir64', 'ptr addrspace(2) @region', true],
  ['amdgcn', 'ptr addrspace(2) @region', false],
])('for %s, a linker can compute %s: %s', (triple, operand, expected) => {
  expect(isLinkTimeConstant(storedValue(operand, triple))).toBe(expected);
});

test("null is all ones in AMDGPU's segments, and zero elsewhere", () => {
  const moduleFor = (triple: string) => parseModule(`target datalayout = "p3:32:32"\ntarget triple = "${triple}"`);
  expect([1, 3].map((space) => nullAddressOf(moduleFor('amdgcn-amd-amdhsa'), space))).toEqual([0n, 0xffffffffn]);
  expect(nullAddressOf(moduleFor('spir64'), 3)).toBe(0n);
});
