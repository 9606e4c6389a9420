import { lstatSync, statSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { bin, BROKEN, DEAD_ADD, root, scratch } from '../test/scratch.js';

const { gpuir } = scratch({ 'a.ll': DEAD_ADD, 'bad.ll': BROKEN });

test('a diff of hlsl-hca shows the stores going and the table coming', () => {
  const words = 'opt -passes=hlsl-hca -print-changed=diff -disable-output examples/shaders/blur.ll';
  const { status, stdout, stderr } = gpuir(words, { cwd: root });
  expect([status, stdout]).toEqual([0, '']);
  expect(stderr).toMatch(/^\*\*\* IR Dump After hlsl-hca \*\*\*\n/);
  expect(stderr).toMatch(/^\+@weight\.hca = internal unnamed_addr constant \[5 x float\]/m);
  expect(stderr.match(/^- {2}store float/gm)).toHaveLength(5);
  expect(stderr).not.toContain('\x1b');
});

test.each([
  'opt -passes=dce a.ll',
  'opt --passes function(dce),verify -S a.ll -o -',
  'opt -dce -march=genx64 -mcpu XeHPG -enable-new-pm=0 -hlsl-passes-resume -',
  'opt -p dce -load libBackend.so -load-pass-plugin=libBackend.so.14 -mattr=+ocl_runtime',
  'opt -dce -disable-output -disable-output=0',
])('%s', (words) => {
  const { status, stdout, stderr } = gpuir(words, { input: DEAD_ADD });
  expect([status, stderr]).toEqual([0, '']);
  expect(stdout).toContain('define i32 @f(i32 %x) {\n  ret i32 %x\n}');
});

test('-opaque-pointers and -mtriple change how the module is read', () => {
  const input = 'declare void @f(i32*)\n';
  expect(gpuir('opt -opaque-pointers -mtriple=spir64', { input }).stdout).toMatch(/triple = "spir64"[^]*@f\(ptr\)/);
  expect(gpuir('opt -opaque-pointers=0', { input }).stdout).toContain('@f(i32*)');
});

test('dumps, printed analyses, timings and statistics go to standard error', () => {
  const { stdout, stderr } = gpuir(
    'opt -passes=dce,dce,print<domtree> -print-before-all -print-changed -time-passes a.ll',
  );
  expect(stdout).not.toMatch(/IR Dump|domtree/);
  expect(stderr.match(/(?<=IR Dump )\w+/g)).toEqual(['Before', 'After', 'Before']);
  expect(stderr).toContain('; domtree of @f');
  expect(stderr).toMatch(/% {2}dce\n[^]*% {2}Total\n$/);
});

test('dumps can be limited to some passes and some functions', () => {
  const input = DEAD_ADD + DEAD_ADD.replace('@f', '@g');
  const words =
    'opt -passes=mem2reg,dce,hlsl-hca -print-before=dce -print-after=mem2reg,hlsl-hca -filter-print-funcs=g';
  expect(gpuir(words, { input }).stderr.match(/(?<=IR Dump )\S+ \S+|@\w/g)).toEqual(
    ['After mem2reg', 'Before dce', 'After hlsl-hca'].flatMap((header) => [header, '@g']),
  );
});

test('through a link named opt, it is opt', () => {
  const { shell, folder } = scratch({ 'a.ll': DEAD_ADD });
  symlinkSync(bin, join(folder, 'opt'));
  expect(shell('./opt -dce -S a.ll').stdout).toContain('@f(i32 %x) {\n  ret');
  expect(shell('./opt --version').stdout).toMatch(/^gpuir \d/);
});

test.each([
  ['opt -passes=hlsl-hac a.ll', "unknown pass 'hlsl-hac'; did you mean 'hlsl-hca'?"],
  ['opt -disable-outpt a.ll', "did you mean '-disable-output'?"],
  ['opt -pases=dce a.ll', "unknown option '-pases'; did you mean '-passes'"],
  ['opt -passes=print<lops> a.ll', "unknown analysis 'lops'; did you mean 'loops'"],
  ['opt -pass-remarks=( a.ll', 'Invalid regular expression'],
  ['opt a.ll -S -o a.cso', 'choose with --emit'],
  ['opt -print-after=dec a.ll', "did you mean 'dce'"],
  ['opt a.ll -o', "'-o' needs a value"],
  ['opt a.ll bad.ll', 'need --out-dir'],
  ['opt --shard 0/2 -disable-output a.ll', 'is not a shard'],
  ['analyze dce a.ll', "'dce' is a pass, not an analysis"],
  ['analyze loops --function g a.ll', "defines no function 'g'"],
  ['lint --format xml a.ll', 'write text or json or sarif'],
  ['lint --ignore divergent-barier a.ll', "did you mean 'divergent-barrier'"],
  ['otp', "did you mean 'opt'"],
])('%s is bad usage', (words, message) => {
  const { status, stdout, stderr } = gpuir(words);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toContain(message);
});

test('bad input gets its line and a caret, and leaves the output as it was', () => {
  const { gpuir, read, list } = scratch({ 'bad.ll': BROKEN, 'out.ll': 'precious' });
  const { status, stderr } = gpuir('opt bad.ll -o out.ll');
  expect(status).toBe(1);
  expect(stderr).toMatch(/^bad\.ll:2:11: error: .*\n {4}2 \| {3}ret i32 %missing\n {6}\| {11}\^\n$/);
  expect([read('out.ll'), list()]).toEqual(['precious', ['bad.ll', 'out.ll']]);
});

test('errors past the twentieth are counted', () => {
  const input = Array.from({ length: 25 }, (_, i) => `define void @f${i}() {\n  %x = add i32 %x, 1\n  ret void\n}\n`);
  const { stderr } = gpuir('opt', { input: input.join('') });
  expect(stderr.match(/^<stdin>:\d+:\d+: error/gm)).toHaveLength(20);
  expect(stderr).toContain('5 more errors not shown');
});

test('a file that is missing, too large or cannot be written is named with the cause', () => {
  const { gpuir, folder } = scratch({ 'a.ll': DEAD_ADD, 'huge.ll': '' });
  truncateSync(join(folder, 'huge.ll'), 2 ** 30 + 1);
  expect(gpuir('opt no.ll')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^no\.ll: error: .*no such file/),
  });
  expect(gpuir('opt huge.ll')).toMatchObject({ status: 1, stderr: expect.stringContaining('limit of 1 GiB') });
  expect(gpuir('opt a.ll -o no/a.ll')).toMatchObject({ status: 1, stderr: expect.stringContaining('cannot write') });
});

test('-o writes through a link, keeps the mode, and does not replace a pipe', () => {
  const { gpuir, shell, folder, read } = scratch({ 'a.ll': DEAD_ADD, 'real.ll': '' });
  symlinkSync('real.ll', join(folder, 'link.ll'));
  shell('chmod 640 real.ll; mkfifo pipe');
  expect(gpuir('opt a.ll -o link.ll').status).toBe(0);
  expect(read('real.ll')).toContain('%dead');
  expect(lstatSync(join(folder, 'link.ll')).isSymbolicLink()).toBe(true);
  expect(statSync(join(folder, 'real.ll')).mode & 0o777).toBe(0o640);
  expect(shell('gpuir opt a.ll -o pipe & cat pipe; wait').stdout).toContain('%dead');
  expect(statSync(join(folder, 'pipe')).isFIFO()).toBe(true);
});

test('-o /dev/stdout appends where the shell says to', () => {
  const { shell, read } = scratch({ 'a.ll': DEAD_ADD, log: 'earlier\n' });
  shell('gpuir opt a.ll -o /dev/stdout >> log');
  expect(read('log')).toMatch(/^earlier\n[^]*%dead/);
});

test('a reader that stops early is no error', () => {
  const declarations = Array.from({ length: 20_000 }, (_, i) => `declare void @f${i}()\n`).join('');
  const { stdout, stderr } = scratch({ 'a.ll': declarations }).shell('(gpuir opt a.ll; echo "exit $?" >&2) | head -1');
  expect([stdout, stderr]).toEqual(["; ModuleID = 'a.ll'\n", 'exit 0\n']);
});

test.each(['opt', 'analyze', 'lint', 'run', 'passes'])('%s --help has examples', (command) => {
  const { status, stdout } = gpuir(`${command} --help`);
  expect(status).toBe(0);
  expect(stdout).toMatch(new RegExp(`--load-pass-plugin[^]*Examples:\n.*gpuir ${command}`));
});

describe('a large module, whose text waits in a file', () => {
  const unit = (i) => `@s${i} = constant [600 x i8] c"${'x'.repeat(600)}"
    declare void @d${i}()
    ${DEAD_ADD.replace('@f', `@f${i}_${'y'.repeat(600)}`)}`;
  const text = Array.from({ length: 4000 }, (_, i) => unit(i)).join('');

  test('is written as to standard output, and leaves nothing else', () => {
    const { gpuir, read, list } = scratch({ 'large.ll': text });
    expect(gpuir('opt -dce large.ll -o out.ll')).toMatchObject({ status: 0, stderr: '' });
    const { stdout } = gpuir('opt -dce large.ll', { maxBuffer: Infinity });
    expect(stdout).toContain('@f3999_');
    expect(read('out.ll') === stdout).toBe(true);
    expect(list()).toEqual(['large.ll', 'out.ll']);
  });

  test('keeps in their places the stretches that no pass changed', () => {
    const body = (i) =>
      `  ${i % 900 === 0 ? '%dead = add i8 1, 1' : 'fence acquire'}\n${'  fence release\n'.repeat(99)}`;
    const units = Array.from({ length: 3000 }, (_, i) => `\ndefine void @f${i}() {\n${body(i)}  ret void\n}\n`);
    const printed = `; ModuleID = 'large.ll'\n${units.toSpliced(1000, 0, '\ndeclare void @d()\n').join('')}`;
    const { gpuir, read } = scratch({ 'large.ll': printed });
    expect(gpuir('opt -dce large.ll -o out.ll').status).toBe(0);
    expect(read('out.ll') === printed.replaceAll('  %dead = add i8 1, 1\n', '')).toBe(true);
  });

  test('leaves the old output when its last function is broken', () => {
    const { gpuir, read, list } = scratch({ 'large.ll': text + BROKEN, 'out.ll': 'old' });
    expect(gpuir('opt large.ll -o out.ll').status).toBe(1);
    expect([read('out.ll'), list()]).toEqual(['old', ['large.ll', 'out.ll']]);
  });

  test('names an output that cannot be written', () => {
    const { stderr } = scratch({ 'large.ll': text }).gpuir('opt large.ll -o missing/out.ll');
    expect(stderr).toBe('missing/out.ll: error: cannot write this file: no such file or directory\n');
  });
});
