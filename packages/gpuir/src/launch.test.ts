import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, scratch } from '../test/scratch.js';

const example = (name) => readFileSync(join(root, 'examples/kernels', name), 'utf8');

test('the example prints what the manual says, and saves its result', () => {
  const files = Object.fromEntries(
    ['cl', 'll', 'json'].map((end) => [`examples/kernels/sum.${end}`, example(`sum.${end}`)]),
  );
  const { gpuir, write, folder } = scratch(files);
  const [, command, shown] = /^\$ gpuir (.*)\n([^]*?)```/m.exec(readFileSync(join(root, 'docs/launch.md'), 'utf8'));
  const { status, stdout, stderr } = gpuir(command);
  expect([status, stdout + stderr]).toEqual([1, shown]);

  write('in/l.json', example('sum.json').replace('"count": 4', '"count": 4, "save": "sums.npy"'));
  expect(gpuir('launch --launch in/l.json --no-checks examples/kernels/sum.ll').status).toBe(0);
  expect(readFileSync(join(folder, 'in/sums.npy'), 'latin1')).toMatch(/'<f4'.*\(4,\)/);
});

test('threads share atomics, and a race between their groups is found', () => {
  const kernel = `target triple = "nvptx64"
    declare i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
    @ticks = global i32 0
    define ptx_kernel void @k(ptr %count, ptr %out) {
    entry:
      %group = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
      atomicrmw add ptr %count, i32 1 monotonic
      br label %wait
    wait:
      %seen = load atomic i32, ptr %count monotonic, align 4
      %tick = atomicrmw add ptr @ticks, i32 1 monotonic
      freeze i32 %tick
      %both = icmp eq i32 %seen, 2
      br i1 %both, label %end, label %wait
    end:
      store i32 %group, ptr %out
      ret void
    }`;
  const buffers = { count: { type: 'i32', data: [0], expect: [2] }, out: { type: 'i32', count: 1 } };
  const { gpuir } = scratch({
    'k.ll': kernel,
    'l.json': JSON.stringify({ groups: [2], groupSize: [1], buffers, arguments: ['count', 'out'] }),
  });
  // Each group waits for the other in a loop that never looks idle, so this ends only if they really run at once.
  const { status, stdout } = gpuir('launch k.ll --launch l.json -j 2 --max-steps 2000000000 --format json');
  expect([status, JSON.parse(stdout).findings.map(({ rule }) => rule)]).toEqual([1, ['data-race']]);
  expect(gpuir('launch k.ll --launch l.json --max-steps 1000')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--max-steps'),
  });
});

test.each([
  ['k.cl', ['k.cl:7:3: error']],
  ['library.h', ['k.cl:2:1: error', 'library.h:7:3: note']],
])('where an access that was inlined from %s, and then into a stub, is shown', (file, places) => {
  const kernel = `target triple = "spir64"
    define spir_kernel void @k(ptr addrspace(1) %out) !dbg !3 {
      store i64 0, ptr addrspace(1) %out, align 4, !dbg !DILocation(line: 7, column: 3, scope: !4, inlinedAt: !5)
      ret void
    }
    !llvm.dbg.cu = !{!0}
    !llvm.module.flags = !{!1}
    !0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !2, emissionKind: FullDebug)
    !1 = !{i32 2, !"Debug Info Version", i32 3}
    !2 = !DIFile(filename: "k.cl", directory: "")
    !3 = distinct !DISubprogram(name: "k", file: !2, line: 1, type: !6, spFlags: DISPFlagDefinition, unit: !0)
    !4 = distinct !DISubprogram(name: "put", file: !7, line: 6, type: !6, spFlags: DISPFlagDefinition, unit: !0)
    !5 = distinct !DILocation(line: 2, column: 1, scope: !8, inlinedAt: !DILocation(line: 1, column: 9, scope: !3))
    !8 = distinct !DISubprogram(name: "k", file: !2, line: 1, type: !6, spFlags: DISPFlagDefinition, unit: !0)
    !6 = !DISubroutineType(types: !{})
    !7 = !DIFile(filename: "${file}", directory: "")`;
  const buffers = { out: { type: 'u8', data: [1] } };
  const { gpuir } = scratch({
    'k.ll': kernel,
    'l.json': JSON.stringify({ groupSize: [1], buffers, arguments: ['out'] }),
  });
  const { stdout } = gpuir('launch k.ll --launch l.json');
  expect(stdout.match(/^\S+: (error|note)/gm)).toEqual(places);
  expect(stdout).toContain('which has 1 byte [');
});

test('the values that differ are counted once in text, and have a count in JSON', () => {
  const buffers = { out: { type: 'u8', data: [1, 2], expect: [3, 4] } };
  const { gpuir } = scratch({
    'k.ll': 'target triple = "nvptx64"\ndefine ptx_kernel void @k(ptr %out) {\nret void\n}',
    'l.json': JSON.stringify({ groupSize: [1], buffers, arguments: ['out'] }),
  });
  expect(gpuir('launch k.ll --launch l.json').stdout).toContain('2 of 2 values: [0] is 1, not 3; [1] is 2, not 4 [');
  expect(JSON.parse(gpuir('launch k.ll --launch l.json --format json').stdout).findings[0].count).toBe(2);
});
