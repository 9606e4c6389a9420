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
    expect(errorIn(text)).toBe('1:17: this should be numbered 0, not 1');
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
