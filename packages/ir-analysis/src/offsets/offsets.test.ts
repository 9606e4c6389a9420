import { printOperand } from '@gpuir/ir-core';
import { functionOf } from '../../test/functions.js';
import {
  baseAndOffsetOf,
  leafCountOf,
  leavesOf,
  memberAt,
  PointerOrigins,
  readConstant,
  underlyingObjectOf,
} from '../index.js';

function placeOf(body, setting) {
  const { base, offset } = baseAndOffsetOf(functionOf(body, setting).value('r'));
  return `${base.name}+${offset}`;
}

describe('pointer offsets', () => {
  test('add up through typed pointers, casts and constant expressions', () => {
    const top = '@g = global [4 x { i8, i32 }] zeroinitializer';
    const body = `%a = bitcast i32* getelementptr ([4 x { i8, i32 }], [4 x { i8, i32 }]* @g, i32 0, i32 2, i32 1) to i16*
      %r = getelementptr i16, i16* %a, i8 -3`;
    expect(placeOf(body, { top, modern: false })).toBe('g+14');
  });

  test('follow the data layout', () => {
    const body = '%a = alloca [4 x i8]\n%r = getelementptr [4 x i8], [4 x i8]* %a, i32 0, i32 3';
    expect(placeOf(body, { top: 'target datalayout = "e-p:32:32-i8:32"', modern: false })).toBe('a+12');
  });

  test('wrap at the index width', () => {
    const body = '%a = alloca i32\n%r = getelementptr i32, ptr %a, i64 1073741825';
    expect(placeOf(body, { top: 'target datalayout = "p:32:32"' })).toBe('a+4');
    expect(placeOf(body)).toBe('a+4294967300');
  });

  test.each(['i8, ptr %a, i32 %x', 'i8, ptr %a, i64 9007199254740993', '<vscale x 4 x i8>, ptr %a, i32 1'])(
    'stop at getelementptr %s, which the underlying object does not',
    (operands) => {
      const body = `%a = alloca i32\n%b = getelementptr ${operands}\n%r = getelementptr i8, ptr %b, i32 1`;
      expect(placeOf(body)).toBe('b+1');
      expect(underlyingObjectOf(functionOf(body).value('r')).name).toBe('a');
    },
  );

  test('are found along a long chain', () => {
    const links = Array.from({ length: 20000 }, (_, i) => `%p${i + 1} = getelementptr i8, ptr %p${i}, i32 1`);
    const { value } = functionOf(`%p0 = alloca i8\n${links.join('\n')}`);
    expect(baseAndOffsetOf(value('p20000')).offset).toBe(20000);
    const origins = new PointerOrigins();
    expect(links.every((_, i) => origins.baseAndOffsetOf(value(`p${i}`)).offset === i)).toBe(true);
    expect(underlyingObjectOf(value('p20000')).name).toBe('p0');
  });

  test('end on a cycle in unreachable code', () => {
    const body = 'ret void\ndead:\n%r = getelementptr i8, ptr %r, i32 1';
    expect(placeOf(body)).toMatch(/^r\+/);
    expect(underlyingObjectOf(functionOf(body).value('r')).name).toBe('r');
  });
});

describe('members', () => {
  const typeOf = (text) => functionOf(`%r = alloca ${text}`).value('r').allocatedType;
  const type = typeOf('{ i8, {}, [2 x { i16, <2 x float> }] }');

  test('leaves come depth first, with their offsets', () => {
    const leaves = leavesOf(type).map(({ type, offset, indices }) => `${type}@${offset}:${indices}`);
    expect(leaves).toEqual(['i8@0:0', 'i16@8:2,0,0', '<2 x float>@16:2,0,1', 'i16@24:2,1,0', '<2 x float>@32:2,1,1']);
  });

  test('huge types cost nothing', () => {
    expect(leafCountOf(typeOf('[4000000000 x { i8, i8 }]'))).toBe(8e9);
    expect(leavesOf(typeOf('[4000000000 x {}]'))).toEqual([]);
  });

  test('one is found only where it starts', () => {
    expect(memberAt(type, 24).indices).toEqual([2, 1, 0]);
    expect(memberAt(type, 24, type.fields[2].element).indices).toEqual([2, 1]);
    expect([-1, 1, 20, 40].filter((offset) => memberAt(type, offset))).toEqual([]);
    expect(memberAt(type, 24, type.types.i32)).toBeUndefined();
  });
});

test.each([
  ['e', '[4 x i8] c"\\01\\02\\03\\04"', 1, 'i16', 'i16 770'],
  ['E', '[4 x i8] c"\\01\\02\\03\\04"', 1, 'i16', 'i16 515'],
  ['E', '<2 x i16> <i16 1, i16 2>', 2, 'i16', 'i16 2'],
  ['e', '{ i8, i16 } { i8 1, i16 2 }', 0, 'i32', 'i32 131073'],
  ['e', 'i64 4575657221408423936', 0, '{ i32, float }', '{ i32, float } { i32 0, float 1.000000e+00 }'],
  ['e', '[4000000000 x i32] zeroinitializer', 8000000002, 'double', 'double 0.000000e+00'],
  ['e', '[2 x i32] [i32 1, i32 undef]', 4, 'float', 'float undef'],
  ['e', '[2 x ptr] [ptr null, ptr @modern]', 8, 'ptr', 'ptr @modern'],
  ['e', '[2 x ptr] [ptr null, ptr @modern]', 8, 'i32', undefined],
  ['e', 'i64 8', 0, 'ptr', undefined],
  ['e', 'i8 3', 0, 'i1', undefined],
  ['e', 'i32 1', 1, 'i32', undefined],
  ['e', 'i32 1', -1, 'i8', undefined],
])('with layout %s, %s at %d read as %s is %s', (layout, initializer, offset, type, expected) => {
  const top = `target datalayout = "${layout}"\n@g = constant ${initializer}`;
  const { module, value } = functionOf(`%r = alloca ${type}`, { top });
  const constant = readConstant(module.getVariable('g').initializer, offset, value('r').allocatedType);
  expect(constant && printOperand(constant)).toBe(expected);
});
