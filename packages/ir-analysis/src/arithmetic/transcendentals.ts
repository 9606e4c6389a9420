/**
 * The transcendental intrinsics. As in LLVM, each is worked out in double precision and then rounded to its type,
 * so there are none for wider types.
 */
import { floatFromNumber, floatToNumber, type FloatType } from '@gpuir/ir-core';

/** C's `pow`, which differs from JavaScript's where the base is 1 or -1. */
function power(base: number, exponent: number): number {
  return base === 1 || (base === -1 && Math.abs(exponent) === Infinity) ? 1 : base ** exponent;
}

const FUNCTIONS: ReadonlyMap<string, (first: number, second: number) => number> = new Map([
  ...(['sin', 'cos', 'tan', 'asin', 'acos', 'atan', 'atan2', 'sinh', 'cosh', 'tanh'] as const).map(
    (name) => [name, Math[name]] as const,
  ),
  ...(['exp', 'log', 'log2', 'log10'] as const).map((name) => [name, Math[name]] as const),
  ['exp2', (exponent: number): number => 2 ** exponent],
  ['exp10', (exponent: number): number => 10 ** exponent],
  ['pow', power],
  ['powi', power],
]);

export function computeTranscendental(
  name: string,
  type: FloatType,
  operands: readonly bigint[],
  integerBits: number,
): bigint | undefined {
  const compute = FUNCTIONS.get(name);
  if (compute === undefined || operands.length !== compute.length || type.bits > 64) return undefined;
  const [first, second] = operands.map((bits, index) =>
    name === 'powi' && index === 1 ? Number(BigInt.asIntN(integerBits, bits)) : floatToNumber(type.format, bits),
  );
  return floatFromNumber(type.format, compute(first, second));
}
