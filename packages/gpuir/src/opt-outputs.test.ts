import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DEAD_ADD, root, scratch } from '../test/scratch.js';

const SHADER = join(root, 'packages/dxil-target/test/shaders/unoptimized.dxil');
const FORMATS = { '; Mo': 'text', 'BC\xc0\xde': 'bitcode', DXBC: 'container' };
const formatsIn = ({ folder, list }, name) =>
  Object.fromEntries(
    list(name).map((file) => [file, FORMATS[readFileSync(join(folder, name, file), 'latin1').slice(0, 4)]]),
  );

test('the name of the output chooses its format, --emit overrides it, and many files are named to match', () => {
  const project = scratch();
  project.write('in/a.ll', project.gpuir(`opt ${SHADER}`).stdout);
  for (const words of ['-o in/b.bc', '-o in/c.CSO', '--emit=bitcode -o in/d.dxil']) {
    expect(project.gpuir(`opt in/a.ll ${words}`)).toMatchObject({ status: 0, stdout: '' });
  }
  const inputs = { 'a.ll': 'text', 'b.bc': 'bitcode', 'c.CSO': 'container', 'd.dxil': 'bitcode' };
  expect(formatsIn(project, 'in')).toEqual(inputs);

  for (const words of ['--emit=input --out-dir same', '--emit=bitcode -j2 --out-dir bitcode', '--in-place']) {
    expect(project.gpuir(`opt -passes=strip-debug ${words} in`).status).toBe(0);
  }
  expect([formatsIn(project, 'same'), formatsIn(project, 'in')]).toEqual([inputs, inputs]);
  expect(formatsIn(project, 'bitcode')).toEqual({
    'a.bc': 'bitcode',
    'b.bc': 'bitcode',
    'c.bc': 'bitcode',
    'd.bc': 'bitcode',
  });
  expect(project.gpuir('opt in/c.CSO').stdout).toMatch(/^define void @\w+\(\) (#\d+ )?{$/m);
});

describe('--validate', () => {
  const STUCK = DEAD_ADD.replace('@f', '@stuck').replace('ret i32 %x', 'unreachable');
  const files = { 'in/all.ll': DEAD_ADD, 'in/none.ll': STUCK, 'in/some.ll': DEAD_ADD + STUCK };

  test.each([
    ['', ['all.ll', 'some.ll']],
    ['--strict', ['all.ll']],
  ])('%s writes only the files of which enough was checked, and gives a total', (strict, written) => {
    const { gpuir, list } = scratch(files);
    const { status, stderr } = gpuir(`opt -dce --validate ${strict} -j2 --out-dir out in`);
    expect([status, list('out')]).toEqual([1, written]);
    expect(stderr).toContain('in/none.ll: error: no changed function could be validated');
    expect(stderr).toContain('gpuir: validated 2 of 4 changed functions');
  });

  test('prints nothing of one file that could not be checked', () => {
    expect(scratch().gpuir('opt -dce --validate', { input: STUCK })).toMatchObject({ status: 1, stdout: '' });
  });
});

describe('--to', () => {
  const input =
    'define float @f(ptr %p, i32 %i) {\n  %dead = add i32 %i, 1\n  %w = zext nneg i32 %i to i64\n  %q = getelementptr float, ptr %p, i64 %w\n  %x = load float, ptr %q\n  ret float %x\n}\n';
  const { gpuir, shell } = scratch({ 'a.ll': input });

  test('converts after the passes, is validated, and has remarks on request', () => {
    const { status, stdout, stderr } = gpuir('opt -dce --to=llvm14 --validate -pass-remarks=convert a.ll');
    expect(status).toBe(0);
    expect(stdout).toMatch(/@f\(float\* %p, i32 %i\) {\n {2}%w = zext i32/);
    expect(stderr).toMatch(/^a\.ll:3:\d+: remark: .*nneg.*\[convert\]\na\.ll: validated 2 of 2/);
  });

  test('writes bitcode of that release', () => {
    expect(shell('gpuir opt --to=llvm8 --emit=bitcode a.ll | gpuir opt')).toMatchObject({
      stdout: expect.stringContaining('float* %p'),
      stderr: '',
    });
  });

  test.each(['--to=llvm99', '--from=llvm99', '--strict'])('%s is bad usage', (word) => {
    expect(gpuir(`opt ${word} a.ll`)).toMatchObject({ status: 2, stdout: '' });
  });
});
