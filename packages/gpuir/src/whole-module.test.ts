/** The commands `link`, `diff` and `reduce`. What they compute is tested in ir-tools. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DEAD_ADD, root, scratch } from '../test/scratch.js';

const LOADS = `define i32 @f(ptr %p) {
  %a = load i32, ptr %p, align 16
  %b = mul i32 %a, %a
  ret i32 %b
}
define void @other() {
  %long.enough.to.be.worth.removing = add i32 1, 2
  ret void
}
`;

test('link refuses an empty file, which is what a failed compiler leaves', () => {
  const { gpuir } = scratch({ 'a.ll': DEAD_ADD, 'b.bc': '' });
  expect(gpuir('link a.ll b.bc')).toMatchObject({ status: 1, stdout: '', stderr: 'b.bc: error: the input is empty\n' });
});

test('link writes the result, or names both files of a clash and writes nothing', () => {
  const { gpuir, list } = scratch({ 'a.ll': DEAD_ADD, 'b.ll': DEAD_ADD, 'c.ll': '@g = global i32 1\n' });
  expect(gpuir('link a.ll c.ll')).toMatchObject({ status: 0, stdout: expect.stringMatching(/@g = [^]*@f\(/) });
  const clash = gpuir('link a.ll b.ll -o out.bc');
  expect(clash).toMatchObject({ status: 1, stderr: 'b.ll: error: @f is defined twice: in a.ll and in b.ll\n' });
  expect(list()).toEqual(['a.ll', 'b.ll', 'c.ll']);
});

test('diff exits with 0, 1 or 2', () => {
  const { gpuir } = scratch({
    'a.ll': DEAD_ADD,
    'renamed.ll': `\ufeff${DEAD_ADD.replaceAll('%x', '%y').replaceAll('\n', '\r\n')}`,
    'b.ll': DEAD_ADD.replace('add', 'sub'),
  });
  expect(gpuir('diff a.ll renamed.ll')).toMatchObject({ status: 0, stdout: '' });
  const changed = '--- a.ll\n+++ b.ll\n@@ -4,1 +4,1 @@ @f\n-  %dead = add i32 %x, 1\n+  %dead = sub i32 %x, 1\n';
  expect(gpuir('diff --context 0 a.ll b.ll')).toMatchObject({ status: 1, stdout: changed });
  expect(gpuir('diff a.ll missing.ll').status).toBe(2);
});

test('-print-changed=diff does not show what was only renumbered', () => {
  const { gpuir } = scratch({
    'a.ll': 'define i32 @f(i32 %0) {\n  %2 = add i32 %0, 1\n  %3 = mul i32 %0, %0\n  ret i32 %3\n}\n',
  });
  const { stderr } = gpuir('opt -passes=dce -print-changed=diff -disable-output a.ll');
  expect(stderr.match(/^[-+].*/gm)).toEqual(['-  %2 = add i32 %0, 1']);
});

describe('reduce', () => {
  const setUp = (script) => {
    const folder = scratch({ 'big.ll': LOADS, 'test.sh': `#!/bin/sh\n${script}\n` });
    folder.shell('chmod +x test.sh; mkdir temporary');
    folder.env.TMPDIR = join(folder.folder, 'temporary');
    return folder;
  };

  test("with the manual's plugin, and several tests at once", () => {
    const { gpuir, read, write, list } = setUp('grep -q "$1" "$2"');
    write('plugin.mjs', /```js\n([^`]*)/.exec(readFileSync(join(root, 'docs/commands/reduce.md'), 'utf8'))[1]);
    const run = gpuir('reduce --test test.sh --test-arg load -j2 --load-pass-plugin plugin.mjs big.ll -o small.ll');
    expect(run).toMatchObject({ status: 0, stderr: expect.stringMatching(/^small\.ll: from \d+ bytes to/m) });
    expect(read('small.ll')).toMatch(
      /\ndefine i32 @f\(\) {\n {2}%1 = load i32, ptr null, align 1\n {2}ret i32 0\n}\n$/,
    );
    expect(list('temporary')).toEqual([]);
  });

  test('an interrupt leaves the best so far, and no scratch file', () => {
    const { gpuir, read, list } = setUp(
      'grep -qs "declare.*@other" small.ll && kill -INT $PPID && sleep 60\ngrep -q load "$1"',
    );
    expect(gpuir('reduce --test ./test.sh big.ll -o small.ll').signal).toBe('SIGINT');
    expect(read('small.ll')).toMatch(/mul[^]*declare void @other/);
    expect(list('temporary')).toEqual([]);
  });

  test('a test that fails on the input, hangs or cannot run is an error, and writes nothing', () => {
    const { gpuir, list } = setUp('sleep 60');
    const hung = gpuir('reduce --test ./test.sh --timeout 1 big.ll -o small.ll');
    expect(hung).toMatchObject({ status: 1, stderr: expect.stringContaining('does not exit with 0 on the input') });
    expect(gpuir('reduce --test big.ll big.ll -o small.ll').stderr).toContain('chmod +x');
    expect(list()).toEqual(['big.ll', 'test.sh']);
  });
});
