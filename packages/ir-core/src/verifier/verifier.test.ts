import { readdirSync, readFileSync } from 'node:fs';
import { parseModule } from '@gpuir/ir-parser';
import { Builder, cloneInstruction, formatDiagnostic, verifyFunction, verifyModule } from '../index.js';

const folder = new URL('../../test/invalid/', import.meta.url);

test.each(readdirSync(folder))('%s has just the errors that its comments name', (name) => {
  const text = readFileSync(new URL(name, folder), 'utf8');
  const wanted = text
    .split('\n')
    .flatMap((line, i) => /; error: (.*)/.exec(line)?.[1].replace(/^/, `${i + 1}: `) ?? []);
  const found = verifyModule(parseModule(text)).map(({ line, message }) => `${line}: ${message}`);
  expect(found.sort()).toEqual(wanted.sort());
});

test.each([
  ['llvm14', 0],
  ['llvm19', 0],
  ['llvm22', 1],
])('in %s, an initializer without a size gives %i errors', (from, count) => {
  expect(verifyModule(parseModule('%t = type opaque @x = global { %t } undef', { from }))).toHaveLength(count);
});

test('broken debug info is a warning', () => {
  const module = parseModule('define void @f() {\n  ret void, !dbg !{}\n}');
  expect(verifyModule(module)).toEqual([]);
  expect(module.warnings).toMatchObject([{ line: 2, message: expect.stringContaining('!dbg must be a DILocation') }]);
});

test.each([
  [2, 0],
  [3, 1],
])('with debug info of version %d, a misdeclared llvm.dbg.value gives %d errors', (version, count) => {
  const module = parseModule(`declare void @llvm.dbg.value(metadata)
    define void @f() { call void @llvm.dbg.value(metadata i8 0) ret void }
    !llvm.module.flags = !{!0} !0 = !{i32 2, !"Debug Info Version", i32 ${version}}`);
  expect(verifyModule(module)).toHaveLength(count);
});

test.each([
  ['!DILocation(line: 1, scope: !2)', 1],
  ['!DILocation(line: 1, scope: !2, inlinedAt: !DILocation(line: 2, scope: !0))', 0],
])('code that is copied with the location %s gives %i warnings', (location, count) => {
  const module = parseModule(`define void @f() !dbg !0 { ret void }
    define void @g() !dbg !1 {
      fence acquire, !dbg ${location}
      ret void
    }
    !0 = distinct !DISubprogram(name: "f")
    !1 = distinct !DISubprogram(name: "g")
    !2 = distinct !DILexicalBlock(scope: !1)`);
  const [f, g] = module.functions();
  Builder.atStart(f.entry).insert(cloneInstruction(g.entry.first));
  expect(verifyFunction(f)).toEqual([]);
  expect(module.warnings.filter(({ message }) => message.includes('of another function'))).toHaveLength(count);
});

describe('faults that only an edit can make', () => {
  const text = 'define i8 @f(i8 %x) {\n  %a = add i8 %x, 1\n  ret i8 %a\n}\ndefine i8 @g(i8 %y) {\n  ret i8 %y\n}';
  const errorsAfter = (edit) => {
    const [f, g] = parseModule(text, { name: 'in.ll' }).functions();
    edit(...f.instructions(), g);
    return verifyFunction(f);
  };

  test('show the instruction as it now is', () => {
    const errors = errorsAfter((add, ret, g) => add.setOperand(0, g.arguments[0]));
    expect(errors.map(formatDiagnostic)).toEqual([
      'in.ll: error: in @f, %0: an operand is an argument of another function\n      |   %a = add i8 %y, 1',
    ]);
  });

  test.each([
    ['a block must end in a terminator', (add, ret) => ret.erase()],
    ['a terminator must be the last', (add) => Builder.before(add).unreachable()],
    ['was never inserted', (add, ret) => ret.setOperand(0, cloneInstruction(add))],
    ['belongs to another module', (add) => add.setOperand(1, parseModule(text).functions()[0].entry.first.operand(1))],
    ['missing from the use list', (add) => add.hasUses && (add._firstUse = null)],
    ['linked wrongly', (add, ret) => (ret._previous = null)],
  ])('%s', (message, edit) => {
    expect(errorsAfter(edit).map((error) => error.message)).toContainEqual(expect.stringContaining(message));
  });
});
