import { BROKEN, DEAD_ADD, divergentKernel, scratch } from '../test/scratch.js';

const WITH_DEBUG_INFO = `${divergentKernel('k').replace('@k()', '@k() !dbg !3').replace('(i32 1)', '(i32 1), !dbg !4')}
!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "k.cl", directory: "/compiled/elsewhere")
!3 = distinct !DISubprogram(name: "k", file: !2, line: 1, spFlags: DISPFlagDefinition, unit: !1)
!4 = !DILocation(line: 2, column: 5, scope: !3)
`;

test('text shows the source line if its file is there, else the instruction', () => {
  const { gpuir, write } = scratch({ 'build/k.ll': WITH_DEBUG_INFO });
  expect(gpuir('lint build').stdout).toMatch(
    /^k\.cl:2:5: error: .* \[divergent-barrier\]\n {2}call void @_Z7barrierj/m,
  );
  write('k.cl', 'if (get_local_id(0) == 0)\r\n    barrier(1);\r\n');
  const { status, stdout } = gpuir('lint build');
  expect(status).toBe(1);
  expect(stdout).toContain('[divergent-barrier]\n    barrier(1);\n    ^\n');
  expect(stdout).toMatch(/^build\/k\.ll:3:3: note: .*\n {2}%id = call/m);
});

test('a file that cannot be checked gives 2, and the findings of the others all the same', () => {
  const { gpuir } = scratch({ 'a.ll': divergentKernel('a'), 'b.ll': BROKEN, 'c.ll': divergentKernel('c') });
  const { status, stdout, stderr } = gpuir('lint --format json -j2 .');
  expect(status).toBe(2);
  expect(JSON.parse(stdout).findings).toMatchObject([
    { rule: 'divergent-barrier', input: 'a.ll', kernel: 'a', location: { file: 'a.ll', line: 7, column: 3 } },
    { input: 'c.ll', kernel: 'c' },
  ]);
  expect(stderr).toContain('3 files: 2 findings, 1 file could not be checked');
  const [run] = JSON.parse(gpuir('lint --format sarif .').stdout).runs;
  expect([run.results.length, run.invocations[0].executionSuccessful]).toEqual([2, false]);
});

test('a finding is silenced by kernel and rule, from a flag or the configuration', () => {
  const { gpuir } = scratch({
    'a.ll': divergentKernel('a'),
    'b.ll': divergentKernel('b'),
    'gpuir.config.json': JSON.stringify({ lint: { ignore: [{ rule: 'divergent-barrier', kernel: 'a' }] } }),
  });
  expect(JSON.parse(gpuir('lint --format json .').stdout).findings).toMatchObject([{ kernel: 'b' }]);
  expect(gpuir('lint --ignore divergent-barrier:b .')).toMatchObject({
    status: 0,
    stdout: '',
    stderr: 'gpuir: 2 files: 0 findings, 2 ignored\n',
  });
});

test('a module without a kernel gets a warning', () => {
  const { status, stderr } = scratch().gpuir('lint -', { input: DEAD_ADD });
  expect(status).toBe(0);
  expect(stderr).toMatch(/^<stdin>: warning: .*kernel/);
});
