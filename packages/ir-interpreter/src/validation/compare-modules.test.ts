import { readdirSync, readFileSync } from 'node:fs';
import { parseModule } from '@gpuir/ir-parser';
import { Registry } from '@gpuir/pass-registry';
import { addTallies, compareModules, validationFailure, ValidationError, Validator } from '../index.js';

const registry = new Registry([]);
const compare = (before: string, after: string, options = {}) =>
  compareModules(parseModule(before), parseModule(after), { registry, maxSteps: 20_000, ...options });

/** One file holds both modules. A line that starts with `-` is only in the first, and one with `+` only in the second. */
function compareFile(name: string, options = {}) {
  const text = readFileSync(new URL(name, folder), 'utf8');
  const without = (sign: string) => text.replace(new RegExp(`^[${sign}].*`, 'gm'), '').replace(/^[-+]/gm, ' ');
  const report = compare(without('+'), without('-'), options);
  return { report, expected: /^; EXPECT: (.*)/m.exec(text)?.[1] ?? '' };
}

const folder = new URL('../../test/pairs/', import.meta.url);
const named = (prefix: string) => readdirSync(folder).filter((name) => name.startsWith(prefix));

test.each(named('wrong-'))('%s gets a counterexample', (name) => {
  for (const seed of [0, 1, 2]) {
    const { report, expected } = compareFile(name, { seed });
    expect(report.counterexamples.map(({ message }) => message)).toEqual([expect.stringContaining(expected)]);
  }
});

test.each(named('right-'))('%s is checked in full', (name) => {
  const { report } = compareFile(name);
  expect([report.counterexamples, report.unchecked]).toEqual([[], []]);
  expect(report.tally.checked).toBeGreaterThan(0);
  expect(report.tally.reachedBlocks).toBe(report.tally.changedBlocks);
});

test.each(named('doubtful-'))('%s is not checked', (name) => {
  const { report, expected } = compareFile(name);
  expect(report.counterexamples).toEqual([]);
  expect(report.unchecked.map(({ reason }) => reason)).toEqual([expect.stringContaining(expected)]);
});

test('names of values, and debug info, are no change', () => {
  const text = (name: string) => `define i32 @f(i32 %${name}) {\n%${name}1 = add i32 %${name}, 1\nret i32 %${name}1\n}`;
  expect(compare(text('a'), text('b')).tally.changed).toBe(0);
});

test('with functionPasses, a private function must agree on every input', () => {
  const { report } = compareFile('doubtful-fitted-to-callers.diff', { functionPasses: true });
  expect(report.counterexamples).toMatchObject([{ subject: '@f' }]);
});

test('a block that no input can reach is missing from the share', () => {
  const text = (value: number) => `define i32 @f(i32 %x) {
    %square = mul i32 %x, %x
    %c = icmp eq i32 %square, 2
    br i1 %c, label %never, label %always
  never:
    ret i32 ${value}
  always:
    %zero = and i32 ${value}, 0
    ret i32 %zero
  }`;
  expect(compare(text(1), text(2)).summary()).toEqual([
    'validated 1 of 1 changed function, reaching 2 of their 4 changed blocks (50%)',
  ]);
});

describe('two dialects', () => {
  const dxil = `target triple = "dxil-ms-dx"
    define float @f([2 x <3 x float>]* %rows) {
      %p = getelementptr [2 x <3 x float>], [2 x <3 x float>]* %rows, i32 0, i32 1, i32 0
      %v = load float, float* %p, align 4
      ret float %v
    }`;
  const converted = (row: string) => `define float @f(ptr %rows) {
      %p = getelementptr [2 x ${row}], ptr %rows, i32 0, i32 1, i32 0
      %v = load float, ptr %p, align 4
      ret float %v
    }`;

  test('agree where the bytes do', () => {
    expect(compare(dxil, converted('[3 x float]')).checked).toHaveLength(1);
  });

  test('differ where the same text has other sizes', () => {
    const validator = new Validator({ registry });
    const run = () => validator.compare(parseModule(dxil), parseModule(converted('<3 x float>')), 'convert');
    expect(run).toThrow(ValidationError);
    expect(run).toThrow("pass 'convert' changed the behavior of @f");
  });
});

test('validation fails if nothing was checked, and under strict if anything was not', () => {
  const tally = (changed: number, checked: number) => ({ changed, checked, changedBlocks: 0, reachedBlocks: 0 });
  const failures = (strict: boolean) =>
    [tally(0, 0), tally(2, 2), addTallies([tally(1, 1), tally(1, 0)]), tally(2, 0)].map(
      (each) => validationFailure(each, { strict }) !== undefined,
    );
  expect(failures(false)).toEqual([false, false, false, true]);
  expect(failures(true)).toEqual([false, false, true, true]);
});

describe('an exported name', () => {
  const fn = (linkage: string) => `define ${linkage} void @x() {\nret void\n}`;

  test.each([
    ['@x = global i32 0', '', 'is now gone'],
    ['@x = global i32 0', '@x = internal global i32 0', 'is now internal'],
    ['@x = global i32 0', '@x = external global i32', 'is now only declared'],
    ['@x = weak global i32 0', '@x = global i32 0', 'now clashes'],
    [fn(''), '', 'is now gone'],
    [fn(''), fn('private'), 'is now private'],
    [fn(''), fn('hidden'), 'is now hidden'],
    [fn('weak_odr'), fn('linkonce_odr'), 'is now linkonce_odr'],
  ])('is lost from %j to %j, which only a whole program allows', (before, after, loss) => {
    expect(compare(before, after).unchecked).toMatchObject([{ function: '@x', reason: expect.stringContaining(loss) }]);
    expect(compare(before, after, { functionPasses: true }).counterexamples).toMatchObject([{ subject: '@x' }]);
    expect(compare(before, after, { wholeProgram: true }).tally.changed).toBe(0);
  });

  test.each([
    [fn('linkonce_odr'), ''],
    [fn('internal'), fn('')],
    ['@a = internal global i32 1\n@x = alias i32, ptr @a', '@x = global i32 1'],
    [
      '@a = private constant i8 1\n@b = constant i8 1\n@x = alias i8, ptr @a',
      '@b = constant i8 1\n@x = alias i8, ptr @b',
    ],
  ])('is not lost from %j to %j', (before, after) => {
    expect(compare(before, after, { functionPasses: true }).tally.changed).toBe(0);
  });
});
