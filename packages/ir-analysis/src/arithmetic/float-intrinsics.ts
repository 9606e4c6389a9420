/** What LLVM's intrinsics on floats compute, for one lane. All those here are exact or correctly rounded. */
import { fusedMultiplyAdd, passedNaN, roundToIntegral, squareRoot, subtract, toInteger } from './float-arithmetic.js';
import type { Encoding, Rounding } from './float-encoding.js';
import { fitsSigned } from './integer-arithmetic.js';
import { saturate } from './integer-intrinsics.js';
import { bitLength, type Scalar, truth } from './scalar.js';

/** It takes `arity` operands. `integerBits` is the width of the integer that it takes or gives, if any. */
export interface FloatIntrinsic {
  readonly arity: number;
  compute(format: Encoding, operands: readonly bigint[], integerBits: number): Scalar | readonly Scalar[] | undefined;
}

function unary(
  compute: (format: Encoding, bits: bigint, integerBits: number) => bigint | bigint[] | undefined,
): FloatIntrinsic {
  return { arity: 1, compute: (format, [bits], integerBits) => compute(format, bits, integerBits) };
}

function rounding(ifPositive: Rounding, ifNegative = ifPositive): FloatIntrinsic {
  return unary((format, bits) => roundToIntegral(format, bits, format.isNegative(bits) ? ifNegative : ifPositive));
}

/** `lround` and its kin, whose result is unspecified when it does not fit. */
function roundingToInteger(how: Rounding): FloatIntrinsic {
  return unary((format, bits, integerBits) => {
    const value = format.isFinite(bits) ? toInteger(format, bits, how) : undefined;
    return value !== undefined && fitsSigned(integerBits, value) ? value : undefined;
  });
}

function saturating(isSigned: boolean): FloatIntrinsic {
  return unary((format, bits, integerBits) => {
    if (format.isNaN(bits)) return 0n;
    const beyond = (format.isNegative(bits) ? -1n : 1n) << BigInt(integerBits);
    return saturate(integerBits, isSigned, format.isFinite(bits) ? toInteger(format, bits, 'down') : beyond);
  });
}

/** What `minnum` makes of a signalling NaN differs between releases and targets, so it has no result here. */
function choosing(wanted: 'least' | 'greatest', nan: 'wins' | 'loses' | 'loses-if-quiet'): FloatIntrinsic {
  return {
    arity: 2,
    compute(format, [left, right]) {
      const isSignalling = (bits: bigint): boolean => format.isNaN(bits) && (bits & format.quietBit) === 0n;
      if (nan === 'loses-if-quiet' && (isSignalling(left) || isSignalling(right))) return undefined;
      if (nan !== 'wins' && format.isNaN(left)) return passedNaN(format, right) ?? right;
      if (nan !== 'wins' && format.isNaN(right)) return left;
      const isLeftLess = format.rank(left) < format.rank(right);
      return passedNaN(format, left, right) ?? (isLeftLess === (wanted === 'least') ? left : right);
    },
  };
}

/** The number of its bit in the mask of `llvm.is.fpclass`. */
function classOf(format: Encoding, bits: bigint): bigint {
  if (format.isNaN(bits)) return truth((bits & format.quietBit) !== 0n);
  const magnitude = format.magnitude(bits);
  const size = truth(magnitude > 0n) + truth(magnitude >= format.leastNormal) + truth(magnitude === format.infinity);
  return format.isNegative(bits) ? 5n - size : 6n + size;
}

function scale(format: Encoding, [bits, count]: readonly bigint[], integerBits: number): bigint {
  if (!format.isFinite(bits)) return passedNaN(format, bits) ?? bits;
  const value = format.decode(bits);
  const exponent = Number(saturate(20, true, BigInt.asIntN(integerBits, count)));
  return format.round({ ...value, exponent: value.exponent + exponent });
}

function splitExponent(format: Encoding, bits: bigint, integerBits: number): bigint[] {
  if (!format.isFinite(bits) || format.isZero(bits)) return [passedNaN(format, bits) ?? bits, 0n];
  const value = format.decode(bits);
  const length = bitLength(value.significand);
  return [format.round({ ...value, exponent: -length }), BigInt.asUintN(integerBits, BigInt(value.exponent + length))];
}

function splitFraction(format: Encoding, bits: bigint): bigint[] {
  const whole = roundToIntegral(format, bits, 'down');
  const fraction = format.isInfinite(bits) ? 0n : subtract(format, bits, whole);
  return [format.withSign(format.isNegative(bits), fraction), whole];
}

/** The table, by name without `llvm.` and type suffixes. */
export function floatIntrinsics(): Map<string, FloatIntrinsic> {
  const fused: FloatIntrinsic = { arity: 3, compute: (format, [a, b, c]) => fusedMultiplyAdd(format, a, b, c) };
  const rows: Record<string, FloatIntrinsic> = {
    fabs: unary((format, bits) => format.magnitude(bits)),
    copysign: {
      arity: 2,
      compute: (format, [bits, sign]) => format.withSign(format.isNegative(sign), format.magnitude(bits)),
    },
    canonicalize: unary((format, bits) => passedNaN(format, bits) ?? bits),
    sqrt: unary(squareRoot),
    fma: fused,
    fmuladd: fused,
    floor: rounding('down', 'up'),
    ceil: rounding('up', 'down'),
    trunc: rounding('down'),
    round: rounding('away'),
    roundeven: rounding('even'),
    rint: rounding('even'),
    nearbyint: rounding('even'),
    lround: roundingToInteger('away'),
    llround: roundingToInteger('away'),
    lrint: roundingToInteger('even'),
    llrint: roundingToInteger('even'),
    'fptosi.sat': saturating(true),
    'fptoui.sat': saturating(false),
    minnum: choosing('least', 'loses-if-quiet'),
    maxnum: choosing('greatest', 'loses-if-quiet'),
    minimumnum: choosing('least', 'loses'),
    maximumnum: choosing('greatest', 'loses'),
    minimum: choosing('least', 'wins'),
    maximum: choosing('greatest', 'wins'),
    'is.fpclass': { arity: 2, compute: (format, [bits, mask]) => (mask >> classOf(format, bits)) & 1n },
    ldexp: { arity: 2, compute: scale },
    frexp: unary(splitExponent),
    modf: unary(splitFraction),
  };
  return new Map(Object.entries(rows));
}
