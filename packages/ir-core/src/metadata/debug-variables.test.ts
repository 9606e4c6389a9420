import { parseModule } from '@gpuir/ir-parser';
import { Builder, constantInt, debugPositionOf, debugVariableUses, printName, verifyModule } from '../index.js';

const nodes = `
  !0 = !DIFile(filename: "k.cl", directory: "/src")
  !1 = distinct !DISubprogram(name: "f", file: !0)
  !2 = !DILocalVariable(name: "v", scope: !1)
  !3 = !DILocation(line: 4, column: 2, scope: !1)`;

const spellings = {
  records: ['#dbg_value(i8 %a, !2, !DIExpression(), !3)', ''],
  intrinsics: [
    'call void @llvm.dbg.value(metadata i8 %a, metadata !2, metadata !DIExpression()), !dbg !3',
    'declare void @llvm.dbg.value(metadata, metadata, metadata)',
  ],
  'intrinsics with an offset': [
    'call void @llvm.dbg.value(metadata i8 %a, i64 0, metadata !2, metadata !DIExpression()), !dbg !3',
    'declare void @llvm.dbg.value(metadata, i64, metadata, metadata)',
  ],
};

describe.each(Object.entries(spellings))('with %s', (_, [statement, declaration]) => {
  const load = () => {
    const text = `define void @f(i8 %x) {\n%a = add i8 %x, 1, !dbg !3\n${statement}\n%b = add i8 %x, 2\nret void\n}`;
    const fn = parseModule(`${text}\n${declaration}${nodes}`).getFunction('f');
    const [a, b] = fn.instructions().filter((each) => each.opcode === 'add');
    return { fn, a, b, values: () => debugVariableUses(fn).map((use) => printName(use.values[0])) };
  };

  test('a debug value is no use, follows replacements, and outlives its neighbours', () => {
    const { fn, a, b, values } = load();
    expect(a.hasUses).toBe(false);
    a.replaceAllUsesWith(b);
    expect(values()).toEqual(['%b']);
    b.erase();
    expect(values()).toEqual(['undef']);
    debugVariableUses(fn)[0].erase();
    expect(values()).toEqual([]);
  });

  test('new debug values land in the same order', () => {
    const { fn, a, b, values } = load();
    const [{ variable, expression, location }] = debugVariableUses(fn);
    const say = (builder, number) => builder.debugValue(constantInt(a.type, number), variable, expression, location);
    const afterA = Builder.after(a);
    say(afterA, 1);
    say(afterA, 2);
    say(Builder.before(b), 3);
    expect(values()).toEqual(['1', '2', '%a', '3']);
    expect(verifyModule(fn.module)).toEqual([]);
  });

  test('the builder carries the location', () => {
    const { a } = load();
    const made = Builder.after(a).binary('mul', a, a);
    expect(debugPositionOf(made.debugLocation)).toEqual({ file: 'k.cl', directory: '/src', line: 4, column: 2 });
  });
});
