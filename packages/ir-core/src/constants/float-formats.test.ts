import fc from 'fast-check';
import { convertFloatBits, floatFromNumber, floatToNumber } from '../index.js';

test('rounding to float agrees with the hardware', () => {
  const nearFloats = fc
    .tuple(fc.float(), fc.constantFrom(0, 2 ** -24, -(2 ** -24), 2 ** -25))
    .map(([x, e]) => x + x * e);
  const agrees = (x) =>
    expect(floatToNumber('float', convertFloatBits('fp128', 'float', floatFromNumber('fp128', x)))).toBe(
      Math.fround(x),
    );
  fc.assert(fc.property(fc.oneof(fc.double(), nearFloats), agrees), { seed: 5, numRuns: 2000 });
});

test.each([
  ['half', 65504, 0x7bffn],
  ['half', 65520, 0x7c00n],
  ['half', 2 ** -24, 1n],
  ['half', 2 ** -25, 0n],
  ['half', 1 + 3 * 2 ** -11, 0x3c02n],
  ['half', -0, 0x8000n],
  ['bfloat', 1 + 2 ** -8, 0x3f80n],
  ['bfloat', NaN, 0x7fc0n],
  ['x86_fp80', -2, 0xc0008000000000000000n],
  ['fp128', 1, 0x3fffn << 112n],
])('the %s nearest to %d', (format, value, bits) => {
  expect(floatFromNumber(format, value)).toBe(bits);
});

test.each(['x86_fp80', 'fp128', 'ppc_fp128'])('%s holds every double', (format) => {
  const holds = (x) => expect(floatToNumber(format, floatFromNumber(format, x))).toBe(x);
  fc.assert(fc.property(fc.double(), holds), { seed: 6, examples: [[-0], [5e-324]] });
});
