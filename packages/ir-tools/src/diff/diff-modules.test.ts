import { attachContainer } from '@gpuir/ir-analysis';
import { printModule } from '@gpuir/ir-core';
import { parseModule } from '@gpuir/ir-parser';
import fc from 'fast-check';
import { diffModules, diffPrinted } from './diff-modules.js';
import { formatDiff } from './hunks.js';

const changes = (before, after, options?) =>
  diffModules(parseModule(before), parseModule(after), options)
    .flatMap(({ lines }) => lines)
    .flatMap(({ kind, text }) => (kind === 'same' ? [] : `${kind === 'added' ? '+' : '-'}${text.trim()}`));
const define = (body, head = 'i32 @f(i32 %a, i32 %b)') => `define ${head} {\n${body}\n}\n`;

test('names, numbers and the order of blocks, globals and phi entries are no difference', () => {
  const before = `@s = private constant i8 1\n@t = private constant i8 2\ndeclare void @g(ptr) #0\n${define(
    `entry: %c = icmp eq i32 %a, %b\n br i1 %c, label %x, label %y
     x: call void @g(ptr @s)\n br label %z\n y: call void @g(ptr @t), !note !0\n br label %z
     z: %p = phi i32 [ 1, %x ], [ %a, %y ]\n ret i32 %p`,
  )}attributes #0 = { nounwind cold }\n!0 = distinct !{!0, !1}\n!1 = !{i32 1}`;
  const after = `@s = private constant i8 2\n@0 = private constant i8 1\n${define(
    `%3 = icmp eq i32 %0, %1\n br i1 %3, label %7, label %6
     4: %5 = phi i32 [ %0, %6 ], [ 1, %7 ]\n ret i32 %5
     6: call void @g(ptr @s), !note !7\n br label %4\n 7: call void @g(ptr @0)\n br label %4`,
    'i32 @f(i32 %0, i32 %1)',
  )}declare void @g(ptr) #3\nattributes #3 = { cold nounwind }\n!7 = distinct !{!7, !2}\n!2 = !{i32 1}`;
  expect(changes(before, after)).toEqual([]);
});

test.each([
  ['swapped arguments', '%x = sub i32 %a, %b\n ret i32 %x', '%x = sub i32 %b, %a\n ret i32 %x'],
  ['a flag', '%x = sub i32 %a, %b\n ret i32 %x', '%x = sub nsw i32 %a, %b\n ret i32 %x'],
  ['another opcode', '%x = mul i32 %a, 2\n ret i32 %x', '%x = shl i32 %a, 1\n ret i32 %x'],
])('%s changes one line, and not its users', (_, before, after) => {
  const [removed, added] = [before, after].map((body) => body.split('\n')[0]);
  expect(changes(define(before), define(after))).toEqual([`-${removed}`, `+${added}`]);
});

test('a new slot among its like is told apart by its users', () => {
  const uses = 'store i32 %a, ptr %p\n store i32 %b, ptr %q\n %v = load i32, ptr %p\n ret i32 %v';
  const slots = '%p = alloca i32\n %q = alloca i32\n';
  expect(changes(define(slots + uses), define(`%new = alloca i32\n${slots}${uses}`))).toEqual(['+%new = alloca i32']);
});

test('equal private globals are told apart by what names them', () => {
  const text = (first, second) =>
    `@x = private global i8 0\n@y = private global i8 0\n@a = global ptr ${first}\n@b = global ptr ${second}`;
  expect(changes(text('@x', '@y'), text('@y', '@x'))).toEqual([]);
  expect(changes(text('@x', '@y'), text('@x', '@x'))).toEqual(['-@b = global ptr @y', '+@b = global ptr @x']);
});

test('an expression is the same whether it is numbered or written in place', () => {
  const [numbered, inPlace] = ['!0 = !{!1}\n!1 = !DIExpression(DW_OP_deref)', '!0 = !{!DIExpression(DW_OP_deref)}'];
  expect(changes(`!n = !{!0}\n${numbered}`, `!n = !{!0}\n${inPlace}`)).toEqual([]);
  expect(changes(`!n = !{!0}\n${numbered}`, '!n = !{!0}\n!0 = !{!DIExpression()}')).toHaveLength(4);
});

test('a struct and a value may share a number', () => {
  const body = (n) => `%${n} = load %0, %0* %p\n %v = extractvalue %0 %${n}, 0\n ret i32 %v`;
  const text = (lines) => `%0 = type { i32 }\n${define(`entry: ${lines}`, 'i32 @f(%0* %p)')}`;
  expect(changes(text(body(0)), text(`%0 = add i32 1, 2\n${body(1)}`))).toEqual(['+%0 = add i32 1, 2']);
});

const withDebugInfo = (producer, line) => `${define('ret void, !dbg !3', 'void @f() !dbg !2')}
  !llvm.dbg.cu = !{!0}\n!llvm.module.flags = !{!4}
  !0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, producer: "${producer}")
  !1 = !DIFile(filename: "a.c", directory: "")
  !2 = distinct !DISubprogram(name: "f", spFlags: DISPFlagDefinition, unit: !0)
  !3 = !DILocation(line: ${line}, scope: !2)\n!4 = !{i32 2, !"Debug Info Version", i32 3}`;

test('a change in a distinct node shows once, and one in a location shows at its instruction', () => {
  const [original, otherUnit, otherLine] = [withDebugInfo('a', 1), withDebugInfo('b', 1), withDebugInfo('a', 2)];
  expect(changes(original, otherUnit)).toEqual([expect.stringContaining('"a")'), expect.stringContaining('"b")')]);
  expect(changes(original, otherUnit, { functions: ['f'] })).toEqual([]);
  expect(changes(original, otherLine).slice(0, 2)).toEqual(['-ret void, !dbg !3', '+ret void, !dbg !3']);
  expect(changes(original, otherLine, { ignoreDebugInfo: true })).toEqual([]);
  expect(() => changes(original, original, { functions: ['g'] })).toThrow("neither module has a function 'g'");
});

test('one function is compared with the variables, structs and declarations that it leads to, and no others', () => {
  const text = ({ inner = 'i8', constant = 1, attribute = '', other = 'i8', result = 1 }) => `
    %0 = type { ${other} }\n%inner = type { ${inner} }\n%outer = type { %inner }
    @c = private constant i32 ${constant}\n@table = private constant ptr @c\n@unused = global %0 zeroinitializer
    declare void @g(ptr ${attribute})
    ${define(`ret i32 ${result}`, 'i32 @callee()')}
    ${define('%p = alloca %outer\ncall void @g(ptr @table)\n%r = call i32 @callee()\nret i32 %0', 'i32 @f(i32 %0)')}`;
  const after = (edit) => changes(text({}), text(edit), { functions: ['f'] });
  expect(after({ constant: 2 })).toEqual(['-@c = private constant i32 1', '+@c = private constant i32 2']);
  expect(after({ inner: 'i16' })).toEqual(['-%inner = type { i8 }', '+%inner = type { i16 }']);
  expect(after({ attribute: 'nonnull' })).toEqual(['-declare void @g(ptr)', '+declare void @g(ptr nonnull)']);
  expect(after({ other: 'i16', result: 2 })).toEqual([]);
});

test("a block's address in a global goes by the block, and not by its name", () => {
  const text = (taken, [first, second]) =>
    `@t = global ptr blockaddress(@f, %${taken})\n` +
    define(`br i1 %c, label %${first}, label %${second}\n${first}: ret i8 1\n${second}: ret i8 2`, 'i8 @f(i1 %c)');
  expect(changes(text('a', 'ab'), text('y', 'yz'))).toEqual([]);
  expect(changes(text('a', 'ab'), text('a', 'ba'))).toHaveLength(2);
});

test('what only a container holds is compared too', () => {
  const shader = (parts, text = '') => {
    const module = parseModule(text);
    const list = Object.entries<number>(parts).map(([name, byte]) => ({ name, data: Uint8Array.of(byte) }));
    attachContainer(module, { bytes: new Uint8Array(), parts: list, editCount: -1, readBitcode: () => module });
    return module;
  };
  const changed = (...modules) =>
    diffModules(modules[0], modules[1])
      .flatMap(({ title, lines }) => (title === 'container' ? lines : []))
      .map(({ kind, text }) => `${kind} ${text.slice(0, 4)}`);
  expect(changed(shader({ RTS0: 1, HASH: 1 }), shader({ RTS0: 2, HASH: 2 }))).toEqual(['removed RTS0', 'added RTS0']);
  expect(changed(shader({ STAT: 1 }), shader({}))).toEqual(['removed STAT']);
  expect(changed(shader({ STAT: 1 }), shader({ STAT: 2 }, '@g = global i8 0'))).toEqual([]);
  expect(changed(shader({ RTS0: 1 }), parseModule(''))).toEqual([]);
});

test('globals, attributes and functions that come and go', () => {
  const before = '@g = global i32 1\ndeclare void @d() #0\nattributes #0 = { cold }';
  const after = `@g = global i32 2\ndeclare void @d() #0\nattributes #0 = { hot }\n${define('ret void', 'void @f()')}`;
  expect(formatDiff(diffModules(parseModule(before), parseModule(after)), ['a', 'b']).replace(/@@ .* @@/g, '@@')).toBe(
    [
      ...['--- a', '+++ b', '@@ globals', '-@g = global i32 1', '+@g = global i32 2', '-declare void @d() #0'],
      ...['+declare void @d() #0', '@@ @f', '+define void @f() {', '+  ret void', '+}', '@@ attributes'],
      ...['-attributes #0 = { cold }', '+attributes #0 = { hot }', ''],
    ].join('\n'),
  );
});

describe('on random numbered code', () => {
  const steps = fc.array(fc.tuple(fc.constantFrom('add', 'mul', 'xor'), fc.nat(), fc.nat()), { minLength: 1 });
  const print = (code, insertAt = -1) => {
    const numbers = [0, 1];
    let next = 3;
    const lines = code.flatMap(([opcode, left, right], i) => {
      const extra = i === insertAt ? [`%${next++} = sub i32 %0, 7`] : [];
      const [a, b] = [left, right].map((n) => numbers[n % numbers.length]);
      numbers.push(next);
      return [...extra, `%${next++} = ${opcode} i32 %${a}, %${b}`];
    });
    return printModule(parseModule(define(`${lines.join('\n')}\nret i32 %${next - 1}`, 'i32 @f(i32, i32)')));
  };
  const changed = (before, after) =>
    diffPrinted(before, after).flatMap(({ lines }) => lines.filter(({ kind }) => kind !== 'same'));

  test('one new instruction is one line', () => {
    const holds = (code, at) => {
      const lines = changed(print(code), print(code, at % code.length));
      expect(lines).toEqual([expect.objectContaining({ kind: 'added', text: expect.stringContaining('sub') })]);
    };
    fc.assert(fc.property(steps, fc.nat(), holds), { seed: 1, numRuns: 100 });
  });

  test('edits far apart in a long body show as themselves', () => {
    const code = Array.from({ length: 1500 }, (_, i) => ['add', i + 1, i % 2]);
    const body = (every) =>
      print(code).replace(/%(\d+) = add(.*)/g, (line, n) =>
        n % every === 0 ? `%new${n} = sub i32 %0, ${n}\n  ${line}` : line,
      );
    expect(changed(body(Infinity), body(100)).map(({ kind }) => kind)).toEqual(Array(15).fill('added'));
  });

  test('code that differs is never called the same', () => {
    const holds = (code, at, operand) => {
      const i = at % code.length;
      const [before, after] = [print(code), print(code.with(i, [code[i][0], operand, code[i][2]]))];
      expect(changed(before, after).length > 0).toBe(before !== after);
    };
    fc.assert(fc.property(steps, fc.nat(), fc.nat(), holds), { seed: 1, numRuns: 100 });
  });
});
