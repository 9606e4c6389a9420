import { IrError, printModule, verifyModule } from '@gpuir/ir-core';
import fc from 'fast-check';
import { buildModule, modulePlans } from '../../ir-core/test/generated-module.js';
import { dialectFiles, reprint, sample } from '../test/text.js';
import { parseModule } from './index.js';

const bitsOfConstants = (module) =>
  module
    .getFunction('f')
    .instructions()
    .flatMap((instruction) =>
      instruction
        .operands()
        .map((operand) => (operand.kind === 'int' || operand.kind === 'float' ? operand.bits : operand.name)),
    );

test('generated modules survive print and parse', () => {
  const survives = (plan) => {
    const module = buildModule(plan);
    const text = printModule(module);
    const copy = parseModule(text, { name: '' });
    expect(verifyModule(copy)).toEqual([]);
    expect(bitsOfConstants(copy)).toEqual(bitsOfConstants(module));
    expect(printModule(copy).replace(/ *;.*/g, '')).toBe(text.replace(/ *;.*/g, ''));
  };
  fc.assert(fc.property(modulePlans, survives), { seed: 1, numRuns: 300 });
});

const samples = dialectFiles.map((name) => sample(name).split(/(?<=\W)|(?=\W)/));
const pieces = [...new Set(samples.flat())];
const edit = fc.record({
  at: fc.nat(),
  remove: fc.nat(3),
  insert: fc.array(fc.constantFrom(...pieces, '\0', 'é', '-1', '99999999999999999999'), { maxLength: 2 }),
});

test('a damaged file gives a result that reads back, or a diagnostic', () => {
  const outcomes = { read: 0, refused: 0 };
  const isHandled = (original, edits, cut) => {
    const tokens = [...original];
    for (const { at, remove, insert } of edits) tokens.splice(at % tokens.length, remove, ...insert);
    let printed;
    try {
      printed = reprint(tokens.slice(0, cut ?? undefined).join(''));
    } catch (error) {
      if (!(error instanceof IrError)) throw error;
      expect(error.diagnostics[0].line).toBeGreaterThan(0);
      outcomes.refused++;
      return;
    }
    expect(reprint(printed.join('\n'))).toHaveLength(printed.length);
    outcomes.read++;
  };
  const cuts = fc.oneof({ arbitrary: fc.constant(null), weight: 9 }, fc.nat(1500));
  fc.assert(fc.property(fc.constantFrom(...samples), fc.array(edit, { minLength: 1, maxLength: 2 }), cuts, isHandled), {
    seed: 2,
    numRuns: 2000,
  });
  expect(outcomes.read).toBeGreaterThan(50);
  expect(outcomes.refused).toBeGreaterThan(50);
});
