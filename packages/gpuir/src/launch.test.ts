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
    define ptx_kernel void @k(ptr %count, ptr %out) {
    entry:
      %group = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
      atomicrmw add ptr %count, i32 1 monotonic
      br label %wait
    wait:
      %seen = load atomic i32, ptr %count monotonic, align 4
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
  // Each group waits for the other, so this ends only if they really run at once.
  const { status, stdout } = gpuir('launch k.ll --launch l.json -j 2 --max-steps 2000000000 --format json');
  expect([status, JSON.parse(stdout).findings.map(({ rule }) => rule)]).toEqual([1, ['data-race']]);
  expect(gpuir('launch k.ll --launch l.json --max-steps 1000')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--max-steps'),
  });
});
