/**
 * The transcendental intrinsics. As in LLVM, each is worked out in double precision and then rounded to its type,
 * so there are none for wider types. JavaScript leaves the last bit of a double to the engine, so for a `double`
 * the engine gives only an estimate, and power series give the correctly rounded result.
 */
import { floatFromNumber, floatToNumber, type FloatType } from '@gpuir/ir-core';
import { FixedPoint } from './fixed-point.js';
import { passedNaN } from './float-arithmetic.js';
import { type Encoding, encodingOf, shiftRounding } from './float-encoding.js';
import { bitLength } from './scalar.js';

type Precise = (math: FixedPoint, x: bigint, y: bigint) => bigint;
type Row = readonly [estimate: (x: number, y: number) => number, precise: Precise];

const POWER: Row = [
  // C's `pow` differs from JavaScript's where the base is 1 or -1.
  (x, y) => (x === 1 || (x === -1 && Math.abs(y) === Infinity) ? 1 : x ** y),
  (math, x, y) => math.exp(math.times(y, math.log(x < 0n ? -x : x))),
];

/** The sign of a result is taken from its estimate. */
const FUNCTIONS: ReadonlyMap<string, Row> = new Map<string, Row>([
  ['sin', [Math.sin, (math, x) => math.sin(x)]],
  ['cos', [Math.cos, (math, x) => math.cos(x)]],
  ['tan', [Math.tan, (math, x) => math.over(math.sin(x), math.cos(x))]],
  ['asin', [Math.asin, (math, x) => math.atan2(x, math.rootOfOneAnd(-1n, x))]],
  ['acos', [Math.acos, (math, x) => math.atan2(math.rootOfOneAnd(-1n, x), x)]],
  ['atan', [Math.atan, (math, x) => math.atan2(x, math.one)]],
  ['atan2', [Math.atan2, (math, y, x) => math.atan2(y, x)]],
  ['sinh', [Math.sinh, (math, x) => (math.exp(x) - math.exp(-x)) / 2n]],
  ['cosh', [Math.cosh, (math, x) => (math.exp(x) + math.exp(-x)) / 2n]],
  ['tanh', [Math.tanh, hyperbolicTangent]],
  ['exp', [Math.exp, (math, x) => math.exp(x)]],
  ['exp2', [(x) => 2 ** x, (math, x) => math.exp(math.times(x, math.logOfTwo))]],
  ['exp10', [(x) => 10 ** x, (math, x) => POWER[1](math, 10n * math.one, x)]],
  ['log', [Math.log, (math, x) => math.log(x)]],
  ['log2', [Math.log2, (math, x) => math.over(math.log(x), math.logOfTwo)]],
  ['log10', [Math.log10, (math, x) => math.over(math.log(x), math.log(10n * math.one))]],
  ['pow', POWER],
  ['powi', POWER],
]);

function hyperbolicTangent(math: FixedPoint, x: bigint): bigint {
  const size = x < 0n ? -x : x;
  const decay = size > 64n * math.one ? 0n : math.exp(-2n * size);
  return math.over(math.one - decay, math.one + decay);
}

/** Results are trusted to this many bits. Rounding to them first makes an exact result exact. */
const TRUSTED_BITS = 128;

const scales = new Map<number, FixedPoint>();

function refine(format: Encoding, precise: Precise, operands: readonly number[], estimate: number): bigint {
  const spread = [estimate, ...operands].reduce((sum, number) => sum + Math.abs(Math.log2(Math.abs(number))), 0);
  const places = TRUSTED_BITS + 64 + 128 * Math.ceil(spread / 128);
  if (!scales.has(places)) scales.set(places, new FixedPoint(BigInt(places)));
  const [x, y] = operands.map((number) => {
    const { negative, significand, exponent } = format.decode(floatFromNumber('double', number));
    return (negative ? -significand : significand) << BigInt(exponent + places);
  });
  const result = precise(scales.get(places)!, x, y);
  const magnitude = result < 0n ? -result : result;
  const dropped = bitLength(magnitude) - TRUSTED_BITS;
  const significand = shiftRounding(magnitude, dropped, 'even');
  return format.round({ negative: estimate < 0, significand, exponent: dropped - places });
}

export function computeTranscendental(
  name: string,
  type: FloatType,
  operands: readonly bigint[],
  integerBits: number,
): bigint | undefined {
  const row = FUNCTIONS.get(name);
  if (operands.length !== row?.[0].length || type.bits > 64) return undefined;
  const format = encodingOf(type)!;
  const numbers = operands.map((bits, index) =>
    name === 'powi' && index === 1 ? Number(BigInt.asIntN(integerBits, bits)) : floatToNumber(type.format, bits),
  );
  const estimate = row[0](numbers[0], numbers[1]);
  if (Number.isNaN(estimate)) return passedNaN(format, operands[0], name === 'powi' ? 0n : operands[1]) ?? format.nan;
  const isOrdinary = [estimate, ...numbers].every((number) => Number.isFinite(number) && number !== 0);
  if (type.format === 'double' && isOrdinary) return refine(format, row[1], numbers, estimate);
  return floatFromNumber(type.format, estimate);
}
