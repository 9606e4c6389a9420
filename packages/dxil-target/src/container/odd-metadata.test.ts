import { IrError, printModule } from '@gpuir/ir-core';
import { describeModule, infoToText, readModule, runPasses } from '@gpuir/toolkit';
import fc from 'fast-check';
import { names, open, registry, write } from '../../test/shaders.js';

const texts = names.filter((name) => !open(name).parts.includes('ILDB')).map((name) => printModule(open(name).module));
const OPERAND = /(?<=^!\d+ = !\{(?:.*, )?)(?:i\d+ -?\d+|!\d+|null|!"[^"]*")(?=[,}])/gm;
const operands = fc.constantFrom(
  'null',
  '!{}',
  '!"x"',
  'i32 0',
  'i32 7',
  'i32 -1',
  'i32 2000000000',
  'i64 -1',
  'float 1.0',
);

test('whatever a shader has for metadata, it is described, edited and written, or refused with a diagnostic', () => {
  const outcomes = new Set();
  const property = fc.property(fc.constantFrom(...texts), fc.nat(), operands, (text, choice, operand) => {
    const places = [...text.matchAll(OPERAND)];
    const { 0: old, index } = places[choice % places.length];
    try {
      // The pattern also matches inside a constant array, where the parser refuses most of these.
      const module = readModule(text.slice(0, index) + operand + text.slice(index + old.length));
      infoToText(describeModule(module, registry));
      runPasses(module, 'dxil-remap-binding<to-space=8>', registry);
      infoToText(describeModule(readModule(write(module)), registry));
      outcomes.add('written');
    } catch (error) {
      if (!(error instanceof IrError)) throw error;
      outcomes.add('refused');
    }
  });
  fc.assert(property, { seed: 1, numRuns: 120 });
  expect(outcomes).toEqual(new Set(['written', 'refused']));
});
