/** The integer functions of OpenCL, which CUDA's and HIP's libraries have under other names. */
import type { Emitter, Register } from '@gpuir/ir-analysis';
import type { BinaryOpcode, Type } from '@gpuir/ir-core';
import { bitsOf } from '../built-in.js';

export type IntegerFunction = (emit: Emitter, operands: readonly Register[], signed: boolean, type: Type) => Register;

const prefix = (signed: boolean): 's' | 'u' => (signed ? 's' : 'u');

/** An operation whose second operand is a constant. */
export function withConstant(
  emit: Emitter,
  opcode: BinaryOpcode,
  value: Register,
  constant: number | bigint,
): Register {
  return emit.binary(opcode, value, emit.constant(value.type, constant));
}

export function wideProduct(emit: Emitter, [x, y]: readonly Register[], signed: boolean): Register {
  const wide = emit.types.integer(2 * bitsOf(x));
  return emit.binary('mul', emit.convert(x, wide, signed), emit.convert(y, wide, signed));
}

/** The nearest integer of another type. */
export function saturateInteger(
  emit: Emitter,
  value: Register,
  fromSigned: boolean,
  type: Type,
  toSigned: boolean,
): Register {
  const [from, to] = [bitsOf(value) - Number(fromSigned), bitsOf({ type }) - Number(toSigned)];
  const limit = (name: string, n: bigint): Register => emit.intrinsic(name, [value, emit.constant(value.type, n)]);
  if (fromSigned && (!toSigned || to < from)) value = limit('smax', toSigned ? -(1n << BigInt(to)) : 0n);
  if (to < from) value = limit(`${prefix(fromSigned)}min`, (1n << BigInt(to)) - 1n);
  return emit.convert(value, type, fromSigned);
}

const min: IntegerFunction = (emit, [x, y], signed) => emit.intrinsic(`${prefix(signed)}min`, [x, y]);
const max: IntegerFunction = (emit, [x, y], signed) => emit.intrinsic(`${prefix(signed)}max`, [x, y]);

const mulHi: IntegerFunction = (emit, operands, signed, type) =>
  emit.convert(withConstant(emit, 'lshr', wideProduct(emit, operands, signed), bitsOf({ type })), type);

const mul24: IntegerFunction = (emit, [x, y], signed) => {
  const low = (value: Register): Register =>
    emit.convert(emit.convert(value, emit.types.integer(24)), value.type, signed);
  return emit.binary('mul', low(x), low(y));
};

const plusThird =
  (first: IntegerFunction): IntegerFunction =>
  (emit, operands, signed, type) =>
    emit.binary('add', first(emit, operands, signed, type), operands[2]);

const halfOfDifferingBits = (emit: Emitter, [x, y]: readonly Register[], signed: boolean): Register =>
  withConstant(emit, signed ? 'ashr' : 'lshr', emit.binary('xor', x, y), 1);

const absDiff: IntegerFunction = (...all) => all[0].binary('sub', max(...all), min(...all));

const counting =
  (name: string, hasFlag: boolean): IntegerFunction =>
  (emit, [x], _, type) =>
    emit.convert(emit.intrinsic(name, hasFlag ? [x, emit.constant(emit.types.i1, 0)] : [x]), type);

export const INTEGER_FUNCTIONS: Readonly<Record<string, IntegerFunction>> = {
  min,
  max,
  clamp: (emit, [x, low, high], signed, type) => min(emit, [max(emit, [x, low], signed, type), high], signed, type),
  abs: (emit, [x], signed) => (signed ? emit.intrinsic('abs', [x, emit.constant(emit.types.i1, 0)]) : x),
  abs_diff: absDiff,
  sad: plusThird(absDiff),
  add_sat: (emit, operands, signed) => emit.intrinsic(`${prefix(signed)}add.sat`, operands),
  sub_sat: (emit, operands, signed) => emit.intrinsic(`${prefix(signed)}sub.sat`, operands),
  hadd: (emit, [x, y], signed) =>
    emit.binary('add', emit.binary('and', x, y), halfOfDifferingBits(emit, [x, y], signed)),
  rhadd: (emit, [x, y], signed) =>
    emit.binary('sub', emit.binary('or', x, y), halfOfDifferingBits(emit, [x, y], signed)),
  clz: counting('ctlz', true),
  ctz: counting('cttz', true),
  popcount: counting('ctpop', false),
  bit_reverse: counting('bitreverse', false),
  ffs: (emit, [x], signed, type) => {
    const position = withConstant(emit, 'add', counting('cttz', true)(emit, [x], signed, type), 1);
    return emit.select(emit.compare('eq', x, emit.constant(x.type, 0)), emit.constant(type, 0), position);
  },
  rotate: (emit, [x, count]) => emit.intrinsic('fshl', [x, x, count]),
  mul_hi: mulHi,
  mad_hi: plusThird(mulHi),
  mul24,
  mad24: plusThird(mul24),
  mad_sat: (emit, operands, signed, type) => {
    const product = wideProduct(emit, operands, signed);
    return saturateInteger(
      emit,
      emit.binary('add', product, emit.convert(operands[2], product.type, signed)),
      signed,
      type,
      signed,
    );
  },
  upsample: (emit, [high, low], _, type) => emit.reinterpret([low, high], type)[0],
};
