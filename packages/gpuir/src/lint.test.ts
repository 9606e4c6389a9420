import { createHash } from 'node:crypto';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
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

const SOURCE = 'if (get_local_id(0) == 0)\r\n    barrier(1); // ##vso[task]\r\n';
const naming = (file: string, fields = '') => WITH_DEBUG_INFO.replace('"k.cl"', `"${file}"${fields}`);
const checksum = (text: string) =>
  `, checksumkind: CSK_MD5, checksum: "${createHash('md5').update(text).digest('hex')}"`;

test('text shows the source line if its file is there, else the instruction', () => {
  const { gpuir, write } = scratch({ 'build/k.ll': WITH_DEBUG_INFO });
  expect(gpuir('lint build').stdout).toMatch(
    /^k\.cl:2:5: error: .* \[divergent-barrier\]\n {6}\| call void @_Z7barrierj/m,
  );
  write('k.cl', SOURCE);
  const { status, stdout } = gpuir('lint build');
  expect(status).toBe(1);
  expect(stdout).toContain('[divergent-barrier]\n    2 |     barrier(1); // # #vso[task]\n      |     ^\n');
  expect(stdout).toMatch(/^build\/k\.ll:3:3: note: .*\n {4}3 \| {3}%id = call/m);
});

test('only a source of the project is quoted, or one that the module has or knows', () => {
  const modules = {
    own: naming('k.cl'),
    known: naming('../outside.cl', checksum(SOURCE)),
    embedded: naming('nowhere.cl', ', source: "\\0A    barrier(1);"'),
    outside: naming('../outside.cl'),
    linked: naming('link.cl'),
    hidden: naming('.secrets/k.cl'),
    notSource: naming('token.txt'),
    changed: naming('k.cl', checksum('something else')),
  };
  const sources = ['outside.cl', 'project/k.cl', 'project/.secrets/k.cl', 'project/token.txt'];
  const { folder, shell } = scratch({
    ...Object.fromEntries(sources.map((name) => [name, SOURCE])),
    ...Object.fromEntries(Object.entries(modules).map(([name, text]) => [`project/${name}.ll`, text])),
  });
  symlinkSync('../outside.cl', join(folder, 'project/link.cl'));
  const reports = shell('cd project && gpuir lint .').stdout.trim().split('\n\n');
  expect(reports).toHaveLength(Object.keys(modules).length);
  const quoting = reports.filter((report) => report.includes('|     barrier(1);'));
  expect(quoting.map((report) => report.split('.')[0])).toEqual(['embedded', 'known', 'own']);
});

test('a file that cannot be checked gives 2, and the findings of the others all the same', () => {
  const { gpuir } = scratch({ 'a.ll': divergentKernel('a'), 'b.ll': BROKEN, 'c.ll': divergentKernel('c') });
  const { status, stdout, stderr } = gpuir('lint --format json -j2 .');
  expect(status).toBe(2);
  expect(JSON.parse(stdout).findings).toMatchObject([
    { rule: 'divergent-barrier', input: 'a.ll', kernel: 'a', location: { file: 'a.ll', line: 7, column: 3 } },
    { input: 'c.ll', kernel: 'c' },
  ]);
  expect(JSON.parse(stdout).failed).toMatchObject([{ input: 'b.ll' }]);
  expect(stderr).toContain('3 files, 2 kernels, 2 barriers: 2 findings, 1 file could not be checked');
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
    stderr: 'gpuir: 2 files, 2 kernels, 2 barriers: 0 findings, 2 ignored\n',
  });
});

test('nothing checked is no pass', () => {
  const { gpuir } = scratch({ 'library.ll': DEAD_ADD, 'k.ll': divergentKernel('k'), 'empty.ll': '' });
  expect(gpuir('lint library.ll')).toMatchObject({ status: 2, stderr: expect.stringMatching(/warning: .*kernel/) });
  expect(gpuir('lint --shard 1/1 library.ll').status).toBe(0);
  expect(gpuir('lint --ignore divergent-barrier library.ll k.ll').status).toBe(0);
  expect(gpuir('lint --ignore divergent-barrier empty.ll k.ll').status).toBe(2);
});

test('a missing body is named in every format, until an entry covers it', () => {
  const text = 'declare void @_Z6helperv()\ndefine spir_kernel void @k() {\n  call void @_Z6helperv()\n  ret void\n}';
  const { gpuir, write } = scratch({ 'k.ll': text, 'wrong.ll': divergentKernel('wrong') });
  for (const format of ['text', 'json', 'sarif']) {
    expect(gpuir(`lint --format ${format} k.ll`)).toMatchObject({
      status: 2,
      stdout: expect.stringContaining("'helper'"),
    });
  }
  write('gpuir.config.json', JSON.stringify({ lint: { ignore: [{ rule: 'divergent-barrier', callee: 'helper' }] } }));
  expect([gpuir('lint k.ll').status, gpuir('lint .').status]).toEqual([0, 1]);
});

test('an entry may name an input, and SARIF keeps what it silences', () => {
  const ignore = [{ rule: 'divergent-barrier', input: 'old', kernel: 'ns::k', reason: 'reviewed' }];
  const text = divergentKernel('_ZN2ns1kIfEEvv');
  const { shell } = scratch({
    'old/k.ll': text,
    'older/k.ll': text,
    'gpuir.config.json': JSON.stringify({ lint: { ignore } }),
  });
  const { results } = JSON.parse(shell('cd old && gpuir lint --format sarif k.ll ../older/k.ll').stdout).runs[0];
  expect(results.map(({ properties, suppressions }) => [properties.input, suppressions?.[0].justification])).toEqual([
    ['../older/k.ll', undefined],
    ['k.ll', 'reviewed'],
  ]);
  expect(results[0].message.text).toContain("'ns::k<float>'");
});

test('a baseline lets old findings move, and new ones fail', () => {
  const { gpuir, write } = scratch({ 'a.ll': divergentKernel('a'), 'b.ll': divergentKernel('b') });
  expect(gpuir('lint --baseline known.json a.ll').stderr).toContain('--update-baseline');
  for (const name of ['a.ll', 'b.ll'])
    expect(gpuir(`lint --baseline known.json --update-baseline ${name}`).status).toBe(0);
  write('a.ll', `\n\n${divergentKernel('a')}`);
  expect(gpuir('lint --baseline known.json .')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('2 ignored'),
  });
  write('b.ll', divergentKernel('b').replace(/.*call .*barrier.*\n/, '$&$&'));
  expect(JSON.parse(gpuir('lint --baseline known.json --format json .').stdout).findings).toMatchObject([
    { kernel: 'b' },
  ]);
  expect(gpuir('lint --baseline a.ll --update-baseline b.ll').stderr).toContain('cannot use the baseline');
});

test('a group size comes from the flag or the configuration', () => {
  const { gpuir, write } = scratch({
    'k.ll': divergentKernel('k').replace(/icmp eq (i\d+ %id), 0/, 'icmp ult $1, 64'),
  });
  write('gpuir.config.json', JSON.stringify({ lint: { groupSize: [{ kernel: 'k', size: [64] }] } }));
  const flags = ['', '--group-size 128', '--group-size 8,8', '--group-size 0', '--rule unheard-of'];
  expect(flags.map((flag) => gpuir(`lint ${flag} k.ll`.replace('  ', ' ')).status)).toEqual([0, 1, 0, 2, 2]);
});
