import { tokensOf } from '../tokens.js';
import { diffOf } from './diff.js';

const define = (name, lines) => `define void @${name}() {\n${lines.map((line) => `  ${line}\n`).join('')}}\n`;
const many = (count, prefix) => Array.from({ length: count }, (_, index) => `%${prefix}${index} = alloca i8`);

test('lines are numbered in the whole module, and the tokens that differ are marked', () => {
  const same = define('f', ['ret void']);
  const before = same + define('g', ['%a = alloca i8', '%b = add i8 %x, 1']);
  const { lines } = diffOf(before, `@new = global i8 0\n${same}${define('g', ['%b = add i8 %x, 2'])}`);
  const edits = lines.filter(({ kind }) => kind === 'added' || kind === 'removed');
  expect(edits.map(({ before, after }) => [before, after])).toEqual([
    [undefined, 1],
    [5, undefined],
    [6, undefined],
    [undefined, 6],
  ]);
  expect(edits.map(({ text, emphasis = [] }) => emphasis.map((index) => tokensOf(text)[index].text))).toEqual([
    [],
    [],
    ['1'],
    ['2'],
  ]);
});

test('a long diff is cut short', () => {
  const { lines, complete } = diffOf(define('f', many(1500, 'a')), define('f', []));
  expect([lines.length, complete]).toEqual([1000, false]);
});
