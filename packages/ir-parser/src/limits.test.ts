import { limits } from '@gpuir/ir-core';
import { codeLines, errorIn, reprint } from '../test/text.js';
import { parseModule } from './index.js';

const lines = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join('\n');

describe.each([
  ['array types', (n) => `@g = external global ${'[1 x '.repeat(n)}i8${']'.repeat(n)}`],
  ['pointer types', (n) => `@g = external global i8${'*'.repeat(n)}`],
  [
    'named structs',
    (n) =>
      `${lines(n, (i) => `%s${i} = type { ${i ? `%s${i - 1}` : 'i8'} }`)}\ndefine void @f() {\n  %a = alloca %s${n - 1}\n  ret void\n}`,
  ],
  ['expressions', (n) => `@g = global i8 ${'add (i8 1, i8 '.repeat(n)}1${')'.repeat(n)}`],
  ['inline metadata', (n) => `!0 = !{${'!{'.repeat(n)}${'}'.repeat(n)}}`],
])('%s', (_, nested) => {
  test('may nest up to the limit', () => {
    expect(reprint(nested(limits.nesting))).toEqual(codeLines(nested(limits.nesting)));
  });

  test.each([limits.nesting + 1, 30_000])('are refused at %d deep', (depth) => {
    expect(errorIn(nested(depth))).toMatch(/may nest at most 1000 deep$/);
  });
});

// Each is longer than the stack is deep.
test.each([
  ['a chain of metadata', `${lines(30_000, (i) => `!${i} = !{!${i + 1}}`)}\n!30000 = !{}`],
  ['a chain of aliases', `@a0 = global i8 0\n${lines(30_000, (i) => `@a${i + 1} = alias i8, ptr @a${i}`)}`],
  [
    'a chain of blocks and instructions',
    `define void @f(i8 %v0) {\n${lines(30_000, (i) => `b${i}:\n  %v${i + 1} = add i8 %v${i}, 1\n  br label %b${i + 1}`)}\nb30000:\n  ret void\n}`,
  ],
])('%s comes back unchanged', (_, text) => {
  expect(reprint(text).join('\n') === text).toBe(true);
});

test('a huge number for a value or a node costs nothing', () => {
  const text = [
    'define ptr @f() {',
    '  %2000000000 = alloca i8, !tag !2000000000',
    '  ret ptr %2000000000',
    '}',
    '!2000000000 = !{}',
  ];
  expect(reprint(text.join('\n'))).toEqual(text);
});

test('names for types cannot make one of astronomical size', () => {
  const text = `%t0 = type i8\n${lines(60, (i) => `%t${i + 1} = type [1 x { %t${i}, %t${i} }]`)}`;
  expect(errorIn(text)).toContain('too long to spell out');
});

test('input past the size limit is refused unread', () => {
  expect(() => parseModule(new Uint8Array(limits.inputSize + 1))).toThrow('larger than the limit of 1 GiB');
});
