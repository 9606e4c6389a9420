import { runFunction } from '@gpuir/ir-interpreter';
import { parseModule } from '@gpuir/ir-parser';
import { Registry } from '@gpuir/pass-registry';
import genx from './index.js';

const registry = new Registry([genx]);
const EIGHT = '<8 x i16> <i16 0, i16 1, i16 2, i16 3, i16 4, i16 5, i16 6, i16 7>';

function run(name: string, type: string, operands: readonly string[]): string {
  const types = operands.map((operand) => /^(<.*?>|\w+)/.exec(operand)![0]);
  const module = parseModule(`declare ${type} @llvm.genx.${name}.x(${types})
    define ${type} @f() {
      %r = call ${type} @llvm.genx.${name}.x(${operands})
      ret ${type} %r
    }`);
  return runFunction(module, 'f', [], { registry })[0].slice(type.length + 1);
}

const shape = (rowStride: number, width: number, stride: number) =>
  [rowStride, width, stride].map((each) => `i32 ${each}`);

test.each([
  ['i16', shape(0, 1, 0), 'i16 6', '3'],
  ['<4 x i16>', shape(4, 2, 1), 'i16 2', '<1, 2, 5, 6>'],
  ['<4 x i16>', shape(0, 4, 2), 'i16 0', '<0, 2, 4, 6>'],
  ['<4 x i16>', shape(0, 2, 0), 'i16 14', '<7, 7, 7, 7>'],
  ['<4 x i16>', shape(0, 2, 1), '<2 x i16> <i16 12, i16 0>', '<6, 7, 0, 1>'],
  ['<2 x i16>', shape(0, 2, 1), 'i16 14', '<7, undef>'],
])('reading %s with %s at %s gives %s', (type, region, offset, expected) => {
  expect(run('rdregioni', type, [EIGHT, ...region, offset, 'i32 undef'])).toBe(expected);
});

const write = (offset: number, mask: string) =>
  run('wrregioni', '<8 x i16>', [
    EIGHT,
    '<2 x i16> <i16 -1, i16 -2>',
    ...shape(0, 2, 3),
    `i16 ${offset}`,
    'i32 undef',
    mask,
  ]);

test('a write changes the lanes that its mask allows', () => {
  expect(write(2, 'i1 true')).toBe('<0, -1, 2, 3, -2, 5, 6, 7>');
  expect(write(14, '<2 x i1> <i1 true, i1 false>')).toBe('<0, 1, 2, 3, 4, 5, 6, -1>');
  expect(() => write(14, 'i1 true')).toThrow('undefined behavior');
});

test('the offset of a predicate counts lanes', () => {
  const bits = '<4 x i1> <i1 false, i1 false, i1 true, i1 false>';
  expect(run('rdpredregion', '<2 x i1>', [bits, 'i32 2'])).toBe('<true, false>');
  expect(run('wrpredregion', '<4 x i1>', [bits, '<2 x i1> <i1 true, i1 true>', 'i32 0'])).toBe(
    '<true, true, true, false>',
  );
});

test('a call with the wrong operands is not run', () => {
  expect(() => run('rdregioni', 'i16', [EIGHT, 'i32 0'])).toThrow('cannot be run');
});
