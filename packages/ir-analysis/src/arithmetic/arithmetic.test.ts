import { convertFloatBits, floatFromNumber, floatToNumber, Module } from '@gpuir/ir-core';
import fc from 'fast-check';
import { computeBinary, computeCast, computeComparison, computeIntrinsic, isSubnormal } from '../index.js';

const types = new Module().types;
const { half, bfloat, float, double, x86_fp80, fp128, i8, i64 } = types;
const flagged = (...names) => ({ hasFlag: (name) => names.includes(name) });
const bitsOf = (type, number) => floatFromNumber(type.format, number);
const check = (property) => fc.assert(property, { seed: 4, numRuns: 2000 });

describe.each([half, bfloat, float, double])('%s', (type) => {
  const number = fc.oneof(
    fc.bigInt(0n, BigInt.asUintN(type.bits, -1n)),
    fc.bigInt(0n, 9n),
    fc.double().map((each) => bitsOf(type, each)),
    fc.integer({ min: -40, max: 40 }).map((each) => bitsOf(type, each / 4)),
  );
  const read = (bits) => floatToNumber(type.format, bits);
  // A double has over twice the digits of the narrower formats, so rounding twice is harmless for these operations.
  const rounded = (value) => read(bitsOf(type, value));

  test.each([
    ['fadd', (a, b) => a + b],
    ['fsub', (a, b) => a - b],
    ['fmul', (a, b) => a * b],
    ['fdiv', (a, b) => a / b],
    ['frem', (a, b) => a % b],
  ])('%s agrees with the host', (opcode, host) => {
    check(
      fc.property(number, number, (a, b) =>
        Object.is(read(computeBinary(opcode, type, a, b)), rounded(host(read(a), read(b)))),
      ),
    );
  });

  test.each(['sqrt', 'floor', 'ceil', 'trunc'])('%s agrees with the host', (name) => {
    check(fc.property(number, (a) => Object.is(read(computeIntrinsic(name, type, [a])), rounded(Math[name](read(a))))));
  });

  test('comparisons agree with the host', () => {
    const holds = (predicate, a, b) => computeComparison(predicate, type, a, b) === 1n;
    check(
      fc.property(number, number, (a, b) => {
        const [x, y] = [read(a), read(b)];
        return holds('olt', a, b) === x < y && holds('une', a, b) === (x !== y) && holds('ule', a, b) === !(x > y);
      }),
    );
  });

  test.each([x86_fp80, fp128])('extends exactly to %s, and comes back', (wide) => {
    check(
      fc.property(number, (a) => {
        fc.pre(!Number.isNaN(read(a)));
        const extended = computeCast('fpext', type, wide, a);
        return (
          extended === convertFloatBits(type.format, wide.format, a) &&
          computeCast('fptrunc', wide, type, extended) === a
        );
      }),
    );
  });
});

test('fma rounds once', () => {
  // The product is 1 + 2^-11 + 2^-24, a tie, which the addend breaks. In a double the addend is lost.
  const [factor, tiny] = [bitsOf(float, 1 + 2 ** -12), bitsOf(float, 2 ** -100)];
  expect(computeIntrinsic('fma', float, [factor, factor, tiny])).toBe(bitsOf(float, 1 + 2 ** -11 + 2 ** -23));
  expect(computeIntrinsic('fma', float, [factor, factor, 0n])).toBe(bitsOf(float, 1 + 2 ** -11));
});

test('a wide integer is rounded to a float once', () => {
  expect(computeCast('uitofp', i64, float, 2n ** 63n + 2n ** 39n + 1n)).toBe(bitsOf(float, 2 ** 63 + 2 ** 40));
  expect(computeCast('uitofp', types.integer(200), float, 2n ** 199n)).toBe(bitsOf(float, Infinity));
});

test('a NaN keeps its sign and payload, and is made quiet', () => {
  expect(computeBinary('fadd', float, bitsOf(float, 1), 0xff800001n)).toBe(0xffc00001n);
  expect(computeCast('fptrunc', float, half, 0x7f800001n)).toBe(0x7e00n);
});

test('formats without IEEE arithmetic are declined', () => {
  expect(computeBinary('fadd', types.ppc_fp128, 0n, 0n)).toBeUndefined();
  expect(computeBinary('fadd', x86_fp80, 0x3fffn << 64n, 0n)).toBeUndefined();
});

test('subnormal numbers are told from zero and from normal ones', () => {
  expect([0n, 1n, 0x3ffn, 0x400n, 0x8000n, 0x8001n].filter((bits) => isSubnormal(half, bits))).toEqual([
    1n,
    0x3ffn,
    0x8001n,
  ]);
});

test.each([
  ['add', (a, b) => a + b],
  ['sub', (a, b) => a - b],
  ['mul', (a, b) => a * b],
])('%s is poison under a wrap flag exactly when it wraps', (opcode, host) => {
  const i4 = types.integer(4);
  const signed = (value) => (value << 28) >> 28;
  for (let a = 0; a < 16; a++) {
    for (let b = 0; b < 16; b++) {
      const [plain, exact] = [host(a, b), host(signed(a), signed(b))];
      const under = (flag) => computeBinary(opcode, i4, BigInt(a), BigInt(b), flagged(flag));
      expect(under('nuw')).toBe(plain < 0 || plain > 15 ? 'poison' : BigInt(plain));
      expect(under('nsw')).toBe(exact < -8 || exact > 7 ? 'poison' : BigInt(plain & 15));
    }
  }
});

test.each([
  ['sdiv', 128n, 255n, '', 'undefined-behavior'],
  ['srem', 128n, 255n, '', 'undefined-behavior'],
  ['urem', 1n, 0n, '', 'undefined-behavior'],
  ['sdiv', 249n, 2n, '', 253n],
  ['srem', 249n, 2n, '', 255n],
  ['udiv', 7n, 2n, 'exact', 'poison'],
  ['udiv', 6n, 2n, 'exact', 3n],
  ['shl', 1n, 8n, '', 'poison'],
  ['shl', 1n, 7n, 'nuw', 128n],
  ['shl', 2n, 7n, 'nuw', 'poison'],
  ['shl', 1n, 7n, 'nsw', 'poison'],
  ['shl', 255n, 7n, 'nsw', 128n],
  ['ashr', 128n, 7n, 'exact', 255n],
  ['lshr', 129n, 1n, 'exact', 'poison'],
  ['or', 3n, 1n, 'disjoint', 'poison'],
  ['or', 2n, 1n, 'disjoint', 3n],
])('%s i8 %s, %s %s is %s', (opcode, left, right, flag, result) => {
  expect(computeBinary(opcode, i8, left, right, flagged(flag))).toBe(result);
});

describe('transcendentals of a double', () => {
  const compute = (name, ...numbers) =>
    computeIntrinsic(
      name,
      double,
      numbers.map((each) => bitsOf(double, each)),
    );

  test.each('sin cos tan asin acos atan atan2 sinh cosh tanh exp log log2 log10 pow'.split(' '))(
    "%s is within two steps of the host's",
    (name) => {
      const number = fc.oneof(
        fc.double(),
        fc.integer({ min: -3000, max: 3000 }).map((each) => each / 1000),
      );
      const property = fc.property(fc.array(number, { minLength: 2, maxLength: 2 }), (pair) => {
        const numbers = pair.slice(0, Math[name].length);
        const [ours, host] = [compute(name, ...numbers), Math[name](...numbers)];
        return Number.isNaN(host) || Math.abs(Number(ours - bitsOf(double, host))) <= 2;
      });
      fc.assert(property, { seed: 4, numRuns: 150 });
    },
  );

  test.each([
    ['exp10', [308], 1e308],
    ['exp10', [-5], 1e-5],
    ['exp2', [0.5], Math.SQRT2],
    ['exp', [1], Math.E],
    ['log10', [1e15], 15],
    ['acos', [-1], Math.PI],
    ['pow', [-3, 33], Number(-(3n ** 33n))],
    ['pow', [3, 34], Number(3n ** 34n)],
    ['pow', [1, NaN], 1],
  ])('%s of %j is correctly rounded', (name, numbers, expected) => {
    expect(floatToNumber('double', compute(name, ...numbers))).toBe(expected);
  });
});
