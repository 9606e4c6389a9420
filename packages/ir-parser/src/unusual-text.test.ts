import { errorIn, reprint } from '../test/text.js';

test('the last definition of an attribute group replaces the others', () => {
  const text = 'declare void @f() #0 attributes #0 = { noinline cold } attributes #0 = { alwaysinline }';
  expect(reprint(text)).toEqual(['declare void @f() #0', 'attributes #0 = { alwaysinline }']);
});

describe('numbered arguments', () => {
  test.each(['i8*', 'ptr'])('may start at 0 after a bare %s', (type) => {
    const [header, exit] = reprint(`define i32 @f(${type}, i32 %0) { ret i32 %1 }`);
    expect([header, exit]).toEqual([`define i32 @f(${type} %0, i32 %1) {`, '  ret i32 %1']);
  });

  test('are never taken for one another', () => {
    const text = 'define i8 @f(i8 %1, i8 %2) { ret i8 %1 }';
    expect(errorIn(text, { from: 'llvm14' })).toBe('1:17: this should be numbered 0, not 1');
    expect(reprint(text)).toEqual(['define i8 @f(i8 %0, i8 %1) {', '  ret i8 %0', '}']);
    expect(reprint(text, { opaquePointers: true })).toEqual(['define i8 @f(i8 %1, i8 %2) {', '  ret i8 %1', '}']);
  });
});

test.each([
  ['define void @f(...) { musttail call void (...) @f() ret void }', "must end in '...'"],
  ['define void @f() { musttail call void @f(...) ret void }', "must end in '...'"],
  ['@g = global i8 0 @a = alias i8* @g, align 4', 'an alias can have only a partition or metadata'],
  ['@g = global i8 0 @a = alias i8* @g @b = global i8* @g uselistorder i8* @g, { 2, 1, 0 }', 'the number of uses is 2'],
])('%j is refused', (text, error) => {
  expect(errorIn(text)).toContain(error);
});

test('an opaque struct may have an empty constant', () => {
  expect(reprint('%t = type opaque @g = global %t {}').at(-1)).toBe('@g = global %t zeroinitializer');
});

test('a label of digits that is a name keeps its leading zeros', () => {
  expect(reprint('define void @f() { br label %"007" 007: ret void }')).toContain('"007":');
});

test('a struct whose name is empty keeps its quotes', () => {
  const text = ['%"" = type { i8 }', '@g = global %"" undef'];
  expect(reprint(text.join('\n'))).toEqual(text);
});

test.each([
  ['[2 x { i8, <2 x i1> }]', '[2 x { i8, <2 x i1> }]'],
  ['<{ i8 }>*', '<{ i8 }>*'],
  ['[ 1 x i8 ] addrspace(1)*', '[1 x i8] addrspace(1)*'],
  ['[1 x /* ] */ i8]', '[1 x i8]'],
  ['[1 x ; ]\n i8]', '[1 x i8]'],
  ['{ target("}") }', '{ target("}") }'],
])('the type %j is the same each time that it is read', (written, printed) => {
  const lines = (type) => ['@a', '@b'].map((name) => `${name} = external global ${type}`);
  expect(reprint(lines(written).join('\n'))).toEqual(lines(printed));
});

test.each([
  ['declare void @f(i8addrspace(1)*)', 'declare void @f(i8 addrspace(1)*)'],
  ['!a = !{! 0} !0 = !{}', '!a = !{!0}'],
  ['declare cc76 void @f()', 'declare spir_kernel void @f()'],
  ['define i8 @f(i8 %0) { %5 = add i8 %0, 1  br label %9  9: ret i8 %5 }', '  br label %3'],
  [
    'define void @f(i8 %x) { switch i8 %x, label %a [i8 add (i8 1, i8 2), label %a]  a: ret void }',
    '    i8 3, label %a',
  ],
  ['@g = global i8* getelementptr ({ i1, i8 }, { i1, i8 }* null, i32 0, i32 trunc (i64 1 to i32))', 'i32 0, i32 1)'],
  [
    'define void @f(<1 x i8> %v) { %a = shufflevector <1 x i8> %v, <1 x i8> %v, <1 x i32> <i32 sub (i32 3, i32 2)>  ret void }',
    '<1 x i32> <i32 1>',
  ],
])('%s is read as LLVM reads it', (text, part) => {
  expect(reprint(text).join('\n')).toContain(part);
});
