import { BROKEN, scratch } from '../test/scratch.js';

const doubling = (body: string) => `define i32 @f(i32 %x) {\n  %r = ${body}\n  ret i32 %r\n}\n`;
const hopeless = (value: number) => `define i32 @g() {\n  %q = udiv i32 ${value}, 0\n  ret i32 %q\n}\n`;

const { gpuir } = scratch({
  'bad.ll': BROKEN,
  'empty.ll': '',
  'wrong.ll': doubling('shl i32 %x, 2'),
  'old/a.ll': doubling('mul i32 %x, 2'),
  'new/a.ll': doubling('shl i32 %x, 1'),
  'old/b.ll': hopeless(1),
  'new/b.ll': hopeless(2),
  'few/a.ll': doubling('shl i32 %x, 1'),
});

test('a right change is counted, and a wrong one gets a counterexample', () => {
  expect(gpuir('validate old/a.ll new/a.ll')).toMatchObject({
    status: 0,
    stdout: 'validated 1 of 1 changed function\n',
  });
  expect(gpuir('validate old/a.ll wrong.ll')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^wrong\.ll: error: the behavior of @f has changed\n {2}inputs:\n {4}%x = /),
  });
});

test('folders get one total, and --strict wants all of it', () => {
  const stdout = 'validated 1 of 2 changed functions in 2 of 2 files\n';
  expect(gpuir('validate old new')).toMatchObject({ status: 0, stdout, stderr: expect.stringContaining('@g was not') });
  expect(gpuir('validate --strict old new')).toMatchObject({ status: 2, stdout });
});

test('JSON has a row for each function', () => {
  const { files, total } = JSON.parse(gpuir('validate --format json old new').stdout);
  expect(files).toMatchObject([
    { checked: [{ function: '@f', reachedBlocks: 2 }] },
    { unchecked: [{ function: '@g' }] },
  ]);
  expect(total).toEqual({ changed: 2, checked: 1, changedBlocks: 2, reachedBlocks: 2 });
});

test.each([
  ['old/b.ll new/b.ll', 'no changed function could be validated'],
  ['old/a.ll empty.ll', 'is empty'],
  ['bad.ll old/a.ll', 'bad.ll:2:11: error'],
  ['old few', 'the second folder has no file of this name'],
  ['old new/a.ll', 'another folder'],
])('validate %s cannot pass', (words, message) => {
  expect(gpuir(`validate ${words}`)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});
