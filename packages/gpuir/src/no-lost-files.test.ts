import { statSync } from 'node:fs';
import { join } from 'node:path';
import { DEAD_ADD, scratch } from '../test/scratch.js';

const TOP = '@top = global i8 1\n';
const files = { 'k/a.ll': TOP, 'k/sub/a.ll': DEAD_ADD, 'kept.ll': 'kept', 'out/other.txt': '' };

test.each([
  ['', '--out-dir k/sub k/a.ll k/sub/a.ll', "would replace the input 'k/sub/a.ll'"],
  ['', '--out-dir k/sub k', "would replace the input 'k/sub/a.ll'"],
  ['', '--out-dir k/sub --shard 1/2 k/**/*.ll', "would replace the input 'k/sub/a.ll'"],
  ['', '--out-dir k k', '--in-place does that'],
  ['', '--out-dir missing/../k k', '--in-place does that'],
  ['', '--out-dir kept.ll k', "'kept.ll' is not a folder"],
  ['', 'k/a.ll -o k/sub/../a.ll', "'-o' would replace the input"],
  ['ln -s k same', '--out-dir same k', '--in-place does that'],
  ['ln k/a.ll out/a.ll', '--out-dir out k', '--in-place does that'],
  ['ln -s ../kept.ll out/a.ll', '--out-dir out k', "a link leads 'out/a.ll' out of 'out'"],
  ['ln -s .. out/sub', '--out-dir out k', "a link leads 'out/sub/a.ll' out of 'out'"],
  ['ln -s . out/sub', '--out-dir out k', 'one file'],
  ['', '--in-place --emit=bitcode k', 'keeps the format'],
])('after "%s", opt %s writes nothing', (setUp, words, message) => {
  const { gpuir, shell } = scratch(files);
  const contents = () => shell('find . -type f -exec cksum {} + | sort').stdout;
  shell(setUp);
  const before = contents();
  expect(gpuir(`opt -dce ${words}`)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(contents()).toBe(before);
});

test('--in-place rewrites each file once, and not through a link that leaves the folder', () => {
  const { gpuir, shell, read } = scratch({ ...files, 'kept.ll': DEAD_ADD });
  shell('ln -s sub/a.ll k/again.ll; ln -s ../kept.ll k/outside.ll');
  const { status, stderr } = gpuir('opt -dce --in-place k');
  expect(status).toBe(1);
  expect(stderr).toMatch(/^k\/outside\.ll: error: a link leads[^]*3 files: 2 rewritten, 1 failed\n$/);
  expect(read('k/a.ll')).toContain(TOP);
  expect(read('k/sub/a.ll')).not.toContain('%dead');
  expect(read('kept.ll')).toBe(DEAD_ADD);
});

// Only root can give a file away.
(process.geteuid() === 0 ? test : test.skip)('a replaced file keeps its owner, its group and its mode', () => {
  const { gpuir, shell, folder } = scratch(files);
  shell('chown 12345:23456 k/a.ll; chmod 640 k/a.ll');
  expect(gpuir('opt --in-place k/a.ll').status).toBe(0);
  expect(statSync(join(folder, 'k/a.ll'))).toMatchObject({ uid: 12345, gid: 23456, mode: 0o100640 });
});

describe('a link in a folder', () => {
  const tree = { 'project/k/a.ll': TOP, 'project/b.ll': TOP, 'project/.env.ll': 'secret', 'private/c.ll': 'secret' };
  const run = (target, words) => {
    const { gpuir, shell, folder } = scratch({ ...tree, 'project/token': 'secret' });
    shell(`ln -s ${target} project/k/link.ll`);
    return gpuir(`opt -disable-output ${words}`, { cwd: join(folder, 'project') });
  };

  test.each([
    ['../../private/c.ll', 'k'],
    ['../../private/c.ll', 'k/*.ll'],
    ['../../private', 'k'],
    ['../.env.ll', 'k'],
    ['../token', 'k'],
    ['../token', 'k/a.ll k/link.ll'],
  ])('to %s is not read by opt %s', (target, words) => {
    const { status, stderr } = run(target, words);
    expect(status).toBe(1);
    expect(stderr).toMatch(/a link leads.*\n.*1 passed, 1 failed\n$/);
    expect(stderr).not.toContain('secret');
  });

  test('to IR in the working directory is read', () => {
    expect(run('../b.ll', 'k').stderr).toContain('2 passed');
  });
});

test('an output that would not change is only touched, and one of the same size is replaced', () => {
  const { gpuir, shell, folder, read, write } = scratch(files);
  gpuir('opt k/a.ll -o a.ll');
  shell('touch -d 2001-01-01 a.ll');
  const { ino, mtimeMs } = statSync(join(folder, 'a.ll'));
  gpuir('opt k/a.ll -o a.ll');
  expect(statSync(join(folder, 'a.ll')).ino).toBe(ino);
  expect(statSync(join(folder, 'a.ll')).mtimeMs).toBeGreaterThan(mtimeMs);
  write('k/a.ll', TOP.replace('1', '2'));
  gpuir('opt k/a.ll -o a.ll');
  expect(read('a.ll')).toContain('i8 2');
});
