import { parseModule } from '@gpuir/ir-parser';
import { Registry } from '@gpuir/pass-registry';
import pocl from '@gpuir/pocl-analysis';
import { runWorkGroup } from '../index.js';

const registry = new Registry([pocl]);

function kernelOf(body) {
  return parseModule(`
    target triple = "spir64"
    @tile = internal addrspace(3) global [4 x i8] undef
    @_local_id_y = external global i64
    declare i64 @_Z12get_local_idj(i32)
    declare i64 @_Z13get_global_idj(i32)
    declare void @_Z7barrierj(i32)
    define spir_kernel void @k(ptr addrspace(1) %out, i64 %n) {
    entry:
      %id = call i64 @_Z12get_local_idj(i32 0)
      ${body}
      ret void
    }`).getFunction('k');
}

test("work-items see each other's writes after a barrier", () => {
  const kernel = kernelOf(`
    %global = call i64 @_Z13get_global_idj(i32 0)
    %byte = trunc i64 %global to i8
    %mine = getelementptr i8, ptr addrspace(3) @tile, i64 %id
    store i8 %byte, ptr addrspace(3) %mine
    call void @_Z7barrierj(i32 1)
    %mirror = sub i64 %n, %id
    %theirs = getelementptr i8, ptr addrspace(3) @tile, i64 %mirror
    %seen = load i8, ptr addrspace(3) %theirs
    %place = getelementptr i8, ptr addrspace(1) %out, i64 %id
    store i8 %seen, ptr addrspace(1) %place`);
  const out = new Uint8Array(4);
  expect(runWorkGroup(kernel, { registry, localSize: [4], groupId: [2], args: [out, 3] })).toEqual({
    barriers: 1,
    divergence: undefined,
  });
  expect([...out]).toEqual([11, 10, 9, 8]);
});

test('a barrier that only some work-items reach is reported', () => {
  const kernel = kernelOf(`
    %first = icmp eq i64 %id, 0
    br i1 %first, label %wait, label %end
  wait:
    call void @_Z7barrierj(i32 1)
    br label %end
  end:`);
  const { divergence } = runWorkGroup(kernel, { registry, localSize: [2], args: [0, 0] });
  expect(divergence.map(({ barrier }) => barrier?.parent.name)).toEqual(['wait', undefined]);
});

test('the observer sees each block and value, and each work-item has its own id variables', () => {
  const kernel = kernelOf(`
    %slot = alloca i8
    call void @_Z7barrierj(i32 1)
    br label %next
  next:
    %same = phi i64 [ %n, %entry ]
    %row = load i64, ptr @_local_id_y`);
  const logs = [[], []];
  const observer = {
    block: (item, block) => logs[item].push(block.name),
    value: (item, instruction, value) => logs[item].push(`${instruction.name}=${value}`),
  };
  runWorkGroup(kernel, { registry, localSize: [1, 2], args: [0, -7n], observer });
  expect(logs).toEqual([0, 1].map((row) => ['entry', 'id=0', 'slot=%slot+0', 'next', 'same=-7', `row=${row}`]));
});
