import { convertModule } from '@gpuir/ir-conversion';
import { printModule } from '@gpuir/ir-core';
import { parseModule } from '@gpuir/ir-parser';
import fc from 'fast-check';
import { linkModules } from './link-modules.js';

const read = (texts, from = 'llvm22') => texts.map((text, i) => parseModule(text, { name: `${'abc'[i]}.ll`, from }));
const link = (texts, options?, from?) => printModule(linkModules(read(texts, from), options));
const fn = (linkage, name, body = 'ret i32 0', tail = '') => `define ${linkage} i32 @${name}() ${tail} {\n${body}\n}\n`;
const calls = (name) => `%r = call i32 @${name}()\n ret i32 %r`;

test.each([
  ['external global i32', 'global i32 2', 'global i32 2'],
  ['weak global i32 1', 'global i32 2', 'global i32 2'],
  ['global i32 1', 'weak global i32 2', 'global i32 1'],
  ['weak global i32 1', 'weak global i32 2', 'weak global i32 1'],
  ['linkonce global i32 1', 'weak global i32 2', 'weak global i32 2'],
  ['available_externally global i32 1', 'linkonce global i32 2', 'linkonce global i32 2'],
  ['common global i32 0, align 16', 'common global i64 0, align 8', 'common global i64 0, align 16'],
  ['external hidden global i32', 'unnamed_addr global i32 2', 'hidden global i32 2'],
  ['external constant i32', 'external global i32', 'external global i32'],
  ['appending global [1 x i8] [i8 1]', 'appending global [1 x i8] [i8 2]', 'appending global [2 x i8] c"\\01\\02"'],
])('%s and %s give %s', (first, second, result) => {
  expect(link([`@g = ${first}\n@user = global ptr @g`, `@g = ${second}`])).toContain(`@g = ${result}\n`);
});

test.each([
  [fn('', 'f'), fn('', 'f'), '@f is defined twice: in a.ll and in b.ll'],
  ['$g = comdat samesize\n@g = global i8 0, comdat', '$g = comdat samesize\n@g = global i32 0, comdat', 'two sizes'],
  ['@g = appending global [1 x i8] [i8 1]', '@g = appending global [1 x i32] [i32 1]', 'two types of element'],
  [...[2, 4].map((n) => `!llvm.module.flags = !{!0}\n!0 = !{i32 1, !"w", i32 ${n}}`), "'w' has two values: in a.ll"],
  [fn('', 'f'), fn('', 'g', '%x = add i32 %x, 1\n ret i32 %x'), /^b\.ll:2/],
])('a clash or a fault is refused by name (%#)', (first, second, message) => {
  expect(() => link([first, second])).toThrow(message);
});

test('a local global gives up its name, even to a later one', () => {
  const text = link([fn('internal', 'f', 'ret i32 1') + fn('', 'g', calls('f')), fn('', 'f', 'ret i32 2')]);
  expect(text).toMatch(/call i32 @f\.1\(\)[^]*internal i32 @f\.1\(\) {\n {2}ret i32 1[^]*@f\(\) {\n {2}ret i32 2/);
});

test('the members of a comdat, and their constructors, come from one module', () => {
  const unit = (n) => `$v = comdat any\n@v = weak_odr global i32 ${n}, comdat
    @llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 ${n}, ptr @start, ptr @v }]
    define internal void @start() comdat($v) {\n ret void\n}`;
  const text = link([unit(1), unit(2)]);
  expect(text).toContain('[{ i32, ptr, ptr } { i32 1, ptr @start, ptr @v }]');
  expect(text.match(/^define/gm)).toHaveLength(1);
  const sized = (type) => `$v = comdat largest\n@v = global ${type} 0, comdat`;
  expect(link([sized('i8'), sized('i64'), sized('i16')])).toContain('@v = global i64 0, comdat');
});

test('only what is needed is read, taken and hidden', () => {
  const library = `${fn('', 'f', calls('g'))}${fn('', 'g')}${fn('', 'unread', 'this is not IR')}
    !list = !{!0}\n!0 = !{ptr @unread, ptr @g}`;
  const text = link([`declare i32 @f()\n${fn('', 'main', calls('f'))}`, library], {
    onlyNeeded: true,
    internalize: true,
  });
  expect(text.match(/^define.*\(/gm)).toEqual([
    'define i32 @main(',
    'define internal i32 @f(',
    'define internal i32 @g(',
  ]);
  expect(text).toContain('!{null, ptr @g}');
});

test('llvm.used keeps visible the global that it lists, and not a namesake', () => {
  const first = `@a = internal global i32 1\n@b = external global i32\n@llvm.used = appending global [2 x ptr] [ptr @a, ptr @b]`;
  const text = link([first, '@a = global i32 2\n@b = global i32 3'], { internalize: true });
  expect(text).toMatch(/@a\S* = internal global i32 2/);
  expect(text).toContain('@b = global i32 3');
});

test('module flags merge as each says', () => {
  const flags = (...all) =>
    `!llvm.module.flags = !{${all.map((_, i) => `!${i}`)}}\n${all.map((flag, i) => `!${i} = !{${flag}}`).join('\n')}`;
  const warnings = [];
  const text = link(
    [
      flags('i32 7, !"max", i32 1', 'i32 8, !"min", i32 5', 'i32 2, !"warn", i32 1', 'i32 6, !"set", !{!"a"}'),
      flags('i32 7, !"max", i32 3', 'i32 2, !"warn", i32 2', 'i32 6, !"set", !{!"a", !"b"}'),
    ],
    { warn: ({ message }) => warnings.push(message) },
  );
  for (const part of ['"max", i32 3', '"min", i32 0', '"warn", i32 1', '!{!"a", !"b"}']) expect(text).toContain(part);
  expect(warnings).toEqual(["the module flag 'warn' has another value in a.ll"]);
});

test('with typed pointers, structs are merged and completed, and a global of another type is cast', () => {
  const text = link(
    [
      `%list = type { %list*, %item* }\n%item = type opaque\n@head = external global %list\n@n = external global i8
       @user = global { %list*, i8* } { %list* @head, i8* @n }`,
      '%list = type { %list*, %item* }\n%item = type { i32 }\n@head = global %list zeroinitializer\n@n = global i32 1',
    ],
    {},
    'llvm14',
  );
  expect(text.match(/^%.*/gm).sort()).toEqual(['%item = type { i32 }', '%list = type { %list*, %item* }']);
  expect(text).toContain('{ %list* @head, i8* bitcast (i32* @n to i8*) }');
});

test('appending arrays are joined though their pointees differ', () => {
  const unit = (type) =>
    `@${type} = global ${type} 0\n@all = appending global [1 x { ${type}* }] [{ ${type}* } { ${type}* @${type} }]`;
  expect(link([unit('i8'), unit('i32')], {}, 'llvm14')).toContain('{ i8* } { i8* bitcast (i32* @i32 to i8*) }]');
});

test('a type with an identifier is described once, by its definition', () => {
  const unit = (fields) => `!types = !{!0}\n!0 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !1)
    !1 = !DICompositeType(tag: DW_TAG_structure_type, name: "S", ${fields}, identifier: "_ZTS1S")`;
  const text = link([unit('flags: DIFlagFwdDecl'), unit('size: 32'), unit('size: 32')]);
  expect(text).toContain('!types = !{!0}');
  expect(text.match(/DICompositeType.*/g)).toEqual([expect.stringContaining('"S", size: 32, identifier')]);
});

test('a newer library is converted to the dialect of the first module', () => {
  const [old] = read(['declare i32 @get(i32*)\n@user = global i32 (i32*)* @get'], 'llvm7');
  const [library] = read([
    `define i32 @get(ptr %p) {\n %v = load i32, ptr %p\n ret i32 %v\n}\n${fn('', 'unread', 'not IR')}`,
  ]);
  const text = printModule(linkModules([old, library], { onlyNeeded: true, convert: convertModule }));
  expect(text).toMatch(/define i32 @get\(i\d+\* %p\)/);
  expect(() => linkModules([old, read([fn('', 'f')])[0]])).toThrow('must be converted to llvm7');
});

test('a program that is dealt out among files is whole again, and the files are unchanged', () => {
  const program = fc.array(fc.record({ file: fc.nat(2), callee: fc.nat() }), { minLength: 1, maxLength: 12 });
  const holds = (functions) => {
    const textOf = (file) =>
      functions
        .map((each, i) =>
          each.file === file ? fn('', `f${i}`, calls(`f${each.callee % functions.length}`)) : `declare i32 @f${i}()\n`,
        )
        .join('');
    const modules = read([0, 1, 2].map(textOf));
    const before = modules.map((module) => printModule(module));
    const linked = linkModules(modules);
    expect(linked.functions()).toHaveLength(functions.length);
    functions.forEach(({ callee }, i) =>
      expect(linked.getFunction(`f${i}`).entry.first.callee.name).toBe(`f${callee % functions.length}`),
    );
    expect(modules.map((module) => printModule(module))).toEqual(before);
  };
  fc.assert(fc.property(program, holds), { seed: 1, numRuns: 40 });
});
