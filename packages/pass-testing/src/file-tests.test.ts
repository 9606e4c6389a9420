import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineFunctionAnalysis, defineFunctionPass, defineLintRule, definePlugin } from '@gpuir/pass-registry';
import { fileTests } from './index.js';

const passOf = (name, run) => defineFunctionPass({ name, description: name, run });
const additions = (fn) => fn.instructions().filter((each) => each.opcode === 'add');
let renames = 0;

const plugin = definePlugin({
  name: 'test',
  passes: [
    passOf('drop-additions', (fn, { remark }) => {
      for (const sum of additions(fn)) {
        remark(`dropped %${sum.name}`, sum);
        sum.replaceAllUsesWith(sum.left);
        sum.erase();
      }
    }),
    passOf('decline', (fn, { decline }) => decline('not today')),
    passOf('drop-return', (fn) => fn.entry.terminator.erase()),
    passOf('rename', (fn) => additions(fn)[0].setName(`run${renames++}`)),
  ],
  analyses: [
    defineFunctionAnalysis({
      name: 'kinds',
      description: 'kinds',
      reads: 'function',
      run: () => undefined,
      describe: (_, fn) => ({
        fn,
        fields: { owner: fn.name },
        value: (value) => ({ fields: { kind: value.kind } }),
        block: (block) => ({ fields: { size: block.instructions().length } }),
      }),
    }),
  ],
  rules: [
    defineLintRule({
      name: 'no-add',
      description: 'no-add',
      run: (module, { report }) =>
        module
          .definitions()
          .flatMap(additions)
          .forEach((at) => report({ at, message: 'an addition' })),
    }),
  ],
});

let folder;
beforeEach(() => (folder = mkdtempSync(join(tmpdir(), 'pass-testing-'))));
afterEach(() => rmSync(folder, { recursive: true }));

function run(directives, { addend = 0, update = false, define = '', label = '', sum = '' } = {}) {
  const text = `${directives}\ndefine i32 @f(i32 %x) { ${define}\nentry: ${label}\n  %sum = add i32 %x, ${addend} ${sum}\n  ret i32 %sum\n}\n`;
  writeFileSync(join(folder, 'case.ll'), text);
  for (const each of fileTests(folder, { plugins: [plugin], update })) each.run();
}

const expected = () => readFileSync(join(folder, 'case.expected'), 'utf8');

test('expected output is missing, then written, then compared', () => {
  expect(() => run('; PASSES: drop-additions')).toThrow(/does not exist.*GPUIR_UPDATE=1/);
  run('; PASSES: drop-additions', { update: true });
  expect(expected()).toMatch(/^; PASSES: drop-additions\n; remark: drop-additions in @f: dropped %sum\n[^]*ret i32 %x/);
  run('; PASSES: drop-additions');
  writeFileSync(join(folder, 'case.expected'), expected().replace('ret i32 %x', 'ret i32 0'));
  expect(() => run('; PASSES: drop-additions')).toThrow('-  ret i32 0\n+  ret i32 %x');
});

test('a pass that declines leaves its reason', () => {
  run('; PASSES: decline', { update: true });
  expect(expected()).toBe('; PASSES: decline\n; missed: decline in @f: not today\n; unchanged\n');
});

test('a wrong result is never written, unless the file opts out with a reason', () => {
  expect(() => run('; PASSES: drop-additions', { addend: 1, update: true })).toThrow('changed the behavior of @f');
  expect(existsSync(join(folder, 'case.expected'))).toBe(false);
  run('; PASSES: drop-additions\n; NO-VALIDATE: it is meant to change the result', { addend: 1, update: true });
  expect(expected()).toContain('ret i32 %x');
});

test('a function that could not be validated is listed', () => {
  writeFileSync(
    join(folder, 'case.ll'),
    '; PASSES: drop-additions\ndefine void @f() {\n  %a = add i32 0, 0\n  unreachable\n}',
  );
  fileTests(folder, { plugins: [plugin], update: true })[0].run();
  expect(expected()).toContain('; not validated: drop-additions in @f\n');
});

test('an expected error passes', () => {
  expect(() => run('; PASSES: drop-return\n; ERROR: left invalid IR')).not.toThrow();
});

test('expectations hold of functions, arguments, blocks and instructions', () => {
  const right = {
    define: '; expect %x kind="argument"',
    label: '; expect size=2',
    sum: '; expect [owner="f"] kind="instruction"',
  };
  expect(() => run('; ANALYZE: kinds', right)).not.toThrow();
  expect(() => run('; ANALYZE: kinds', { define: '; expect owner="g"' })).toThrow(
    'case.ll:2: owner is "f", but should be "g"',
  );
});

test('findings are marked on their lines, and their messages kept', () => {
  run('; LINT: no-add', { sum: '; finding no-add', update: true });
  expect(expected()).toBe('; line 4: no-add: an addition\n');
});

test.each([
  ['', {}, 'say what to test'],
  ['; PASSES: drop-return', {}, 'left invalid IR'],
  ['; PASSES: rename', {}, 'gives another result'],
  ['; PASSES: decline\n; NO-VALIDATE:', {}, 'needs a reason'],
  ['; PASSES: decline\n; ERROR: boom', {}, "should fail with 'boom'"],
  ['; PASSES: drop-return\n; ERROR: boom', {}, 'left invalid IR'],
  ['; PASSES: decline', { sum: '; expect kind=1' }, 'need each other'],
  ['; PASSES: decline', { sum: '; finding no-add' }, "need '; LINT:'"],
  ['; ANALYZE: kinds', {}, 'need each other'],
  ['; ANALYZE: kinds', { label: '; expect size=3' }, 'size is 2, but should be 3'],
  ['; ANALYZE: kinds', { sum: '; expect size=2' }, 'size is missing'],
  ['; ANALYZE: kinds', { sum: '; expect kind=instruction' }, 'is not JSON'],
  ['; ANALYZE: kinds', { sum: '; expect [owner="g"] kind="instruction"' }, 'no report on this line'],
  ['; LINT: no-add', {}, 'case.ll:4: no-add should not report this line'],
  ['; LINT: no-add', { label: '; finding no-add' }, 'case.ll:3: no-add should report this line'],
])('fails even when updating: %j %j', (directives, options, message) => {
  expect(() => run(directives, { ...options, update: true })).toThrow(message);
});

test('a folder without tests fails, as does expected output without a test', () => {
  expect(() => fileTests(folder, { plugins: [] })).toThrow('there is no .ll file');
  writeFileSync(join(folder, 'gone.expected'), '');
  expect(() => run('; PASSES: decline')).toThrow('gone.expected has no .ll file');
});

test('a missing plugin is explained', () => {
  expect(() => run('; PASSES: mem2reg')).toThrow("unknown pass 'mem2reg': a test has only the plugins that fileTests");
  for (const options of [undefined, [plugin], { plugins: plugin }]) {
    expect(() => fileTests(folder, options)).toThrow('{ plugins: [plugin] }');
  }
});
