import { printModule, toByteString } from '@gpuir/ir-core';
import { codeLines, dialectFiles, errorIn, reprint, sample } from '../test/text.js';
import { parseModule } from './index.js';

describe.each(dialectFiles)('%s', (name) => {
  const text = sample(name);

  test('comes back unchanged', () => {
    expect(reprint(text)).toEqual(codeLines(text));
  });

  test.each([
    ['CRLF', text.replaceAll('\n', '\r\n')],
    ['a byte-order mark', `\ufeff${text}`],
    ['tabs', text.replace(/^ +/gm, '\t')],
    ['no final newline', text.trimEnd()],
    ['a trailing NUL', `${text}\0`],
    ['everything on one line', codeLines(text).join(' ')],
    ['block comments', text.replace(/^ {2}ret/gm, '  /* } ptr " */ ret')],
  ])('reads the same with %s', (_, variant) => {
    expect(reprint(variant)).toEqual(codeLines(text));
  });
});

test('the dialect is that of the input', () => {
  expect(parseModule(sample('llvm-3.7')).dialect).toMatchObject({
    opaquePointers: false,
    numberedLabels: false,
    poison: false,
  });
  expect(parseModule(sample('llvm-14')).dialect).toMatchObject({
    opaquePointers: false,
    numberedLabels: true,
    poison: true,
  });
  expect(parseModule(sample('llvm-22')).dialect).toMatchObject({ opaquePointers: true, debugRecords: true });
});

test('a `ptr` in any body makes every pointer opaque, but one in a name, string or comment does not', () => {
  expect(reprint('@g = global i8* null\ndefine void @f() { %a = alloca ptr\nret void }')[0]).toBe(
    '@g = global ptr null',
  );
  const text = '@ptr = global i8* null, section "ptr" ; ptr\ndefine void @f(i8* %ptr.x) { ptr: ret void }';
  expect(parseModule(text).dialect.opaquePointers).toBe(false);
});

test('typed syntax that is valid only as opaque says so', () => {
  const text = 'define i32 @f(i8* %p) {\n  %v = load i32, i8* %p\n  ret i32 %v\n}';
  expect(errorIn(text)).toMatch(/^2:3: .*-opaque-pointers/);
  expect(reprint(text, { opaquePointers: true })[1]).toBe('  %v = load i32, ptr %p');
});

test('a label of digits is a name where it cannot be a number, as in LLVM 3.7', () => {
  const text = 'define void @f() {\n0:\n  br label %"7"\n7:\n  ret void\n}';
  expect(reprint(text)).toEqual(['define void @f() {', '"0":', '  br label %"7"', '"7":', '  ret void', '}']);
});

test('names are bytes', () => {
  const module = parseModule('@"größe" = global i8 0');
  expect(module.variables()[0].name).toBe(toByteString('größe'));
  expect(printModule(module)).toContain('@"gr\\C3\\B6\\C3\\9Fe" = global i8 0');
});

test('an attribute, a debug-info field or a node from a later LLVM gets a warning and survives', () => {
  const text = [
    'declare shiny(1, a: b) ptr @f(ptr newer) #0',
    'attributes #0 = { future }',
    '!0 = !DIFile(filename: "a", directory: "b", colour: DW_RED)',
    '!1 = !DINew(size: 3, of: !0)',
  ];
  expect(reprint(text.join('\n'))).toEqual(text);
  const names = parseModule(text.join('\n')).warnings.map(({ message }) => /'(\w+)'/.exec(message)[1]);
  expect(names).toEqual(['shiny', 'newer', 'future', 'colour', 'DINew']);
});

test('summary entries are kept', () => {
  const text = ['^0 = module: (path: "a", hash: (1, 2, 3, 4, 5))', '^1 = blockcount: 4'];
  expect(reprint(text.join('\n'))).toEqual(text);
});

test('a body is read when it is first used, and fails the same way each time', () => {
  const module = parseModule('define void @bad() { nonsense }\ndefine void @good() { ret void }');
  expect(module.getFunction('good').instructions()).toHaveLength(1);
  for (let i = 0; i < 2; i++)
    expect(() => module.getFunction('bad').blocks()).toThrow("unknown instruction 'nonsense'");
});

test.each([
  ['i8 255', 'i8 -1'],
  ['i1 1', 'i1 true'],
  ['i64 u0xFFFFFFFFFFFFFFFF', 'i64 -1'],
  ['i64 9007199254740993', 'i64 9007199254740993'],
  ['half 1.5', 'half 0xH3E00'],
  ['float -0.0', 'float -0.000000e+00'],
  ['float 0x7FF0000060000000', 'float 0x7FF0000060000000'],
  ['[2 x i8] [i8 104, i8 105]', '[2 x i8] c"hi"'],
  ['{ i8, float } { i8 0, float 0.0 }', '{ i8, float } zeroinitializer'],
])('the constant %s prints as %s', (written, printed) => {
  expect(reprint(`@g = global ${written}`)).toEqual([`@g = global ${printed}`]);
});
