import { printModule } from '@gpuir/ir-core';
import { readModule, runPasses } from '@gpuir/toolkit';
import { names, open, partsOf, registry, write } from '../../test/shaders.js';
import { arrayIn } from '../shader/tuples.js';

const stateOf = (module) => arrayIn(module.getNamedMetadata('dx.viewIdState').at(0));
const text = printModule(open('views').module);

/** The state of `views` after an edit of its text. It is the same in the metadata and at the end of `PSV0`. */
function edited(from, to, source = text) {
  const changed = source.replace(from, to);
  expect(changed).not.toBe(source);
  const bytes = write(readModule(changed));
  const [inputCount, outputCount, ...masks] = stateOf(open(bytes).module);
  const table = partsOf(bytes).PSV0.subarray(-4 * (masks.length + 3), -4 * 3);
  expect([inputCount, outputCount, ...masks.map((_, i) => table.readUInt32LE(4 * i))]).toEqual([9, 7, ...masks]);
  return masks;
}

// The view's id, POSITION.xyzw, UV.xy, two unused columns and COUNT lead to these of SV_Position.xyzw, PICKED.xy, SUMMED.
const [VIEW, ...INPUTS] = [0b1, 0b1, 0b10, 0b100100, 0b1000, 0b10000, 0b100000, 0, 0, 0b1010000];

test.each(names)('what is worked out afresh for %s is what DXC recorded', (name) => {
  const { module } = open(name);
  const recorded = stateOf(module);
  module.setNamedMetadata('dx.viewIdState', undefined);
  runPasses(module, 'dxil-finalize', registry);
  expect(stateOf(module)).toEqual(recorded);
});

test.each([
  ['an operand', 'i8 1, float %5)', 'i8 1, float %10)', 0b11],
  ['a variable', 'store float 3.000000e+00', 'store float %10', 0b10001],
  ['a branch', 'ogt float %3,', 'ogt float %10,', 0b100001],
  ['the length of a loop', 'icmp eq i32 %30, %1', 'icmp eq i32 %30, %8', 0b1000001],
])('an output comes to depend on the view through %s', (_, from, to, mask) => {
  expect(edited(from, to)).toEqual([mask, ...INPUTS]);
});

test('an output comes to depend on an input through a call that writes memory', () => {
  const source = `${text}\ndefine internal void @put(float* %p, float %x) {\nstore float %x, float* %p\nret void\n}`;
  const masks = edited(/store float 3\.0.*/, 'call void @put(float* %14, float %7)', source);
  expect(masks).toEqual([VIEW, ...INPUTS.with(3, 0b11000)]);
});

test("the view's mask goes with the last use of its id", () => {
  expect(edited('call i32 @dx.op.viewID.i32(i32 138)', 'add i32 0, 0')).toEqual(INPUTS);
});

test('a column whose row comes to be picked at run time is marked', () => {
  const module = readModule(text.replace('(i32 4, i32 1, i32 0, i8 1,', '(i32 4, i32 1, i32 %1, i8 1,'));
  expect(open(write(module)).entryPoints[0].inputs.map(({ indexedMask }) => indexedMask)).toEqual([0, 0b10, 0]);
});
