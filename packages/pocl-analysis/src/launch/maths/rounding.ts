/** Conversions and arithmetic that round in a stated direction. Each is the nearest result, moved one step if need be. */
import type { Emitter, Register } from '@gpuir/ir-analysis';
import type { Type } from '@gpuir/ir-core';
import { bitsOf } from '../built-in.js';

/** Named as the intrinsic that rounds to an integer that way. */
export type Rounding = 'roundeven' | 'trunc' | 'ceil' | 'floor';

/** By OpenCL's suffix, CUDA's and PTX's. */
export const ROUNDINGS: Readonly<Record<string, Rounding>> = {
  ...{ rte: 'roundeven', rtz: 'trunc', rtp: 'ceil', rtn: 'floor' },
  ...{ rn: 'roundeven', rz: 'trunc', ru: 'ceil', rd: 'floor', rp: 'ceil', rm: 'floor' },
  ...{ rni: 'roundeven', rzi: 'trunc', rpi: 'ceil', rmi: 'floor' },
};

/** The neighbouring float: above it where `upwards`, and else below. */
export function stepFloat(emit: Emitter, value: Register, upwards: Register): Register {
  const type = emit.types.integer(bitsOf(value));
  const constant = (n: bigint): Register => emit.constant(type, n);
  const zero = emit.constant(value.type, 0);
  const shrinks = emit.binary('xor', emit.compare('ogt', value, zero), upwards);
  const stepped = emit.binary(
    'add',
    emit.cast('bitcast', value, type),
    emit.select(shrinks, constant(-1n), constant(1n)),
  );
  const least = emit.select(upwards, constant(1n), constant((1n << BigInt(bitsOf(value) - 1)) + 1n));
  return emit.cast('bitcast', emit.select(emit.compare('oeq', value, zero), least, stepped), value.type);
}

/** `error` is a double with the sign of the exact result less the nearest one. */
export function redirect(emit: Emitter, nearest: Register, error: Register, rounding: Rounding): Register {
  if (rounding === 'roundeven') return nearest;
  const isNegative = emit.compare('olt', nearest, emit.constant(nearest.type, 0));
  const isPositive = emit.compare('ogt', nearest, emit.constant(nearest.type, 0));
  const [isLow, isHigh] = (['ogt', 'olt'] as const).map((predicate) =>
    emit.compare(predicate, error, emit.constant(error.type, 0)),
  );
  const isTooLarge = emit.binary('or', emit.binary('and', isLow, isNegative), emit.binary('and', isHigh, isPositive));
  const isWrong = rounding === 'ceil' ? isLow : rounding === 'floor' ? isHigh : isTooLarge;
  return emit.select(isWrong, stepFloat(emit, nearest, isLow), nearest);
}

const compareExactly = (exact: number | bigint, nearest: number): number =>
  exact > nearest ? 1 : exact < nearest ? -1 : 0;

/** `signed` is said of whichever side is an integer. A float that does not fit an integer saturates. */
export function convertRounding(
  emit: Emitter,
  value: Register,
  type: Type,
  signed: boolean,
  rounding: Rounding | undefined,
): Register {
  if (rounding === undefined) return emit.convert(value, type, signed);
  if (type.kind === 'integer')
    return emit.convert(value.type.kind === 'float' ? emit.intrinsic(rounding, [value]) : value, type, signed);
  const nearest = emit.convert(value, type, signed);
  return redirect(emit, nearest, emit.apply(compareExactly, emit.types.double, [value, nearest], { signed }), rounding);
}

/** A finite double, times 2^1074. */
function toFixed(x: number): bigint {
  const view = new DataView(new ArrayBuffer(8));
  view.setFloat64(0, Math.abs(x));
  const bits = view.getBigUint64(0);
  const [exponent, fraction] = [bits >> 52n, BigInt.asUintN(52, bits)];
  const magnitude = exponent === 0n ? fraction : (fraction | (1n << 52n)) << (exponent - 1n);
  return x < 0 ? -magnitude : magnitude;
}

const ONE = 1n << 1074n;

/** For each operation, something with the sign of the exact result less `nearest`. */
const ERRORS = {
  add: (nearest: bigint, x: bigint, y: bigint) => x + y - nearest,
  sub: (nearest: bigint, x: bigint, y: bigint) => x - y - nearest,
  mul: (nearest: bigint, x: bigint, y: bigint) => x * y - nearest * ONE,
  div: (nearest: bigint, x: bigint, y: bigint) => (x * ONE - nearest * y) * y,
  sqrt: (nearest: bigint, x: bigint) => x * ONE - nearest * nearest,
  fma: (nearest: bigint, x: bigint, y: bigint, z: bigint) => x * y + (z - nearest) * ONE,
};

export type RoundedOperation = keyof typeof ERRORS | 'rcp';

export function computeRounding(
  emit: Emitter,
  name: RoundedOperation,
  operands: readonly Register[],
  rounding: Rounding = 'roundeven',
): Register {
  if (name === 'rcp') return computeRounding(emit, 'div', [emit.constant(operands[0].type, 1), operands[0]], rounding);
  const nearest =
    name === 'sqrt' || name === 'fma'
      ? emit.intrinsic(name, operands)
      : emit.binary(`f${name}`, operands[0], operands[1]);
  if (rounding === 'roundeven') return nearest;
  const errorOf = (result: number, ...given: number[]): number => {
    if (!given.every(Number.isFinite) || Number.isNaN(result) || (name === 'div' && given[1] === 0)) return 0;
    if (!Number.isFinite(result)) return -result;
    const [x, y, z] = given.map(toFixed);
    return Math.sign(Number(ERRORS[name](toFixed(result), x, y, z)));
  };
  return redirect(emit, nearest, emit.apply(errorOf, emit.types.double, [nearest, ...operands]), rounding);
}
