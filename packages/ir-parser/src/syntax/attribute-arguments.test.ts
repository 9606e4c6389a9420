import { errorIn, reprint } from '../../test/text.js';
import { parseModule } from '../index.js';

test.each([
  ['memory(read, argmem: write)', { other: 'read', locations: { argmem: 'write' } }],
  ['allocsize(0,1)', { size: 0, count: 1 }],
  ['allockind("alloc,zeroed")', { kinds: ['alloc', 'zeroed'] }],
  ['vscale_range(1,16)', { least: 1, most: 16 }],
  ['uwtable(sync)', { kind: 'sync' }],
])('%s is held as a value', (spelling, value) => {
  const text = `declare void @f(i32, i32) ${spelling}`;
  expect(parseModule(text).getFunction('f').attributes.fn.all()).toMatchObject([value]);
  expect(reprint(text)).toEqual([text]);
});

test.each([
  ['i8 range(i8 -1, 64)', { bits: 8, start: -1n, end: 64n }],
  ['float nofpclass(nan pinf)', { classes: 0x203 }],
  ['ptr captures(address_is_null, ret: address, provenance)', { other: 0x1, result: 0xf }],
  [
    'ptr initializes((0, 4), (8, 12))',
    {
      intervals: [
        { start: 0n, end: 4n },
        { start: 8n, end: 12n },
      ],
    },
  ],
])('%s is held as a value', (parameter, value) => {
  const text = `declare void @f(${parameter})`;
  expect(parseModule(text).getFunction('f').attributes.parameter(0).all()).toMatchObject([value]);
  expect(reprint(text)).toEqual([text]);
});

test.each([
  ['declare void @f() memory(banana: split)', '1:26: expected a kind of memory'],
  ['declare void @f() memory(argmem: read, write)', '1:40: the access to all other memory must come first'],
  ['declare void @f() memory', "expected '('"],
  ['declare void @f(i8 range(i8 0, 300))', '1:32: 300 does not fit in 8 bits'],
  ['declare void @f() allockind("banana")', '1:29: expected kinds of allocation'],
  ['declare bananacc void @f()', "1:9: unknown calling convention 'bananacc'"],
  ['!0 = !DIBasicType(tag: DW_TAG_banana)', "1:24: the field 'tag' cannot be DW_TAG_banana"],
  ['!0 = !DIBasicType(flags: DIFlagPublic | DW_ATE_float)', "1:26: the field 'flags' cannot be DW_ATE_float"],
  ['!0 = !DIExpression(DW_OP_banana)', "1:20: unknown DWARF operation 'DW_OP_banana'"],
])('%s is refused', (text, error) => {
  expect(errorIn(text)).toContain(error);
});

test('a pointee that only the pointer had moves to its attribute', () => {
  const text = '%s = type { i8 }\ndeclare void @f(%s* sret, [2 x i8*] addrspace(1)* noalias byval)';
  expect(reprint(text, { opaquePointers: true })[1]).toBe(
    'declare void @f(ptr sret(%s), ptr addrspace(1) noalias byval([2 x ptr]))',
  );
});
