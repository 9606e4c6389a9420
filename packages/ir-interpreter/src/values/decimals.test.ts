import { floatFromNumber, Module } from '@gpuir/ir-core';
import fc from 'fast-check';
import { showDatum } from './datum-text.js';
import { isNan } from './datum.js';
import { floatFromDecimal } from './decimals.js';

const { half, bfloat, float, double, fp128 } = new Module().types;
const settings = { seed: 1, numRuns: 100 };

test.each([half, bfloat, float, double, fp128])('a %s reads back from its text as the same bits', (type) => {
  const property = fc.property(fc.bigInt(0n, 2n ** BigInt(type.bits) - 1n), (bits) => {
    const text = showDatum(bits, type);
    if (!isNan(bits, type) && !text.endsWith('inf')) expect(floatFromDecimal(type, text)).toBe(bits);
  });
  fc.assert(property, { ...settings, numRuns: type === fp128 ? 5 : 100 });
});

test('a double is read as JavaScript reads it', () => {
  const property = fc.property(fc.bigInt(0n, 10n ** 25n), fc.integer({ min: -360, max: 310 }), (digits, exponent) => {
    const text = `${digits}e${exponent}`;
    expect(floatFromDecimal(double, text)).toBe(floatFromNumber('double', Number(text)));
  });
  fc.assert(property, settings);
});
