/**
 * DXIL's arithmetic, as fast code. Where the call model determines a result, this gives the same, and a test holds the
 * two together. Where the hardware may choose, this rounds to nearest. The rare integer operations that are not here
 * run from the call model.
 */
import type { Emitter, HostFunction, Register } from '@gpuir/ir-analysis';
import type { IrFunction, Type } from '@gpuir/ir-core';
import { flushFloat } from '@gpuir/ir-launch';
import type { Implementation, Implementations } from './operation-call.js';

/** One lane of an operation. `type` is that of the result's lane. */
type Lane = (emit: Emitter, operands: readonly Register[], type: Type) => Register;

const SMALLEST_NORMAL: Readonly<Record<number, number>> = { 16: 2 ** -14, 32: 2 ** -126, 64: 2 ** -1022 };
const BYTE_SHIFTS = [0, 8, 16, 24];

const bitsOf = (type: Type): number => ('bits' in type ? type.bits : 0);

const eachLane =
  (lane: Lane): Implementation =>
  ({ emit, operands, scalarType }) =>
    operands[0].map((_, i) =>
      lane(
        emit,
        operands.map((operand) => operand[i]),
        scalarType,
      ),
    );

const like = (intrinsic: string): Implementation => eachLane((emit, operands) => emit.intrinsic(intrinsic, operands));
const host = (compute: HostFunction): Implementation =>
  eachLane((emit, operands, type) => emit.apply(compute, type, operands));

/** GPUs flush subnormal `float`s to zero, unless the shader was compiled with `-denorm preserve`. */
export function flushesSubnormals(kernel: IrFunction): boolean {
  const mode = kernel.attributes.fn.get('fp32-denorm-mode');
  return !(mode?.form === 'string' && mode.value === 'preserve');
}

/** A function of one float, whose operand and result are flushed where the shader's arithmetic is. */
const flushed =
  (compute: (x: number) => number): Implementation =>
  (call, bindings) => {
    const flushes = bitsOf(call.scalarType) === 32 && flushesSubnormals(bindings.context.kernel);
    return host(flushes ? (x: number) => flushFloat(Math.fround(compute(flushFloat(x)))) : compute)(call, bindings);
  };

const converted = (signed: boolean): Implementation => eachLane((emit, [x], type) => emit.convert(x, type, signed));
const sameBits: Implementation = ({ emit, operands, type }) => emit.reinterpret(operands.flat(), type);

/** The number of zeros before the first one, from either end, or -1 if there is no one. */
function firstOne(emit: Emitter, intrinsic: 'ctlz' | 'cttz', x: Register, type: Type): Register {
  const count = emit.convert(emit.intrinsic(intrinsic, [x, emit.constant(emit.types.i1, 0)]), type);
  return emit.select(emit.compare('eq', x, emit.constant(x.type, 0)), emit.constant(type, -1), count);
}

const multiplyAdd = (multiply: 'mul' | 'fmul', add: 'add' | 'fadd'): Implementation =>
  eachLane((emit, [a, b, c]) => emit.binary(add, emit.binary(multiply, a, b), c));

/** The lanes of one vector and then those of the other. */
function dotProduct(emit: Emitter, lanes: readonly Register[]): Register {
  const length = lanes.length / 2;
  return lanes
    .slice(0, length)
    .map((a, i) => emit.binary('fmul', a, lanes[length + i]))
    .reduce((sum, product) => emit.binary('fadd', sum, product));
}

const dot: Implementation = ({ emit, operands }) => [dotProduct(emit, operands.flat())];

const byteOf = (word: number, shift: number, signed = false): number =>
  signed ? (word << (24 - shift)) >> 24 : (word >>> shift) & 0xff;

function sumOverBytes(a: number, b: number, signed: boolean, term: (x: number, y: number) => number): number {
  let sum = 0;
  for (const shift of BYTE_SHIFTS) sum += term(byteOf(a, shift, signed), byteOf(b, shift, signed));
  return sum;
}

const product = (x: number, y: number): number => x * y;
const maskedDifference = (reference: number, x: number): number => (reference === 0 ? 0 : Math.abs(reference - x));

/** By `packMode`: what a value is clamped to before its low byte is taken. */
const PACK_RANGES: readonly (readonly [least: number, most: number])[] = [
  [-Infinity, Infinity],
  [0, 255],
  [-128, 127],
];

export const ARITHMETIC: Implementations = {
  FAbs: like('fabs'),
  Saturate: flushed((x: number) => (x > 0 ? Math.min(x, 1) : 0)),
  IsNaN: host(Number.isNaN),
  IsInf: host((x: number) => Math.abs(x) === Infinity),
  IsFinite: host(Number.isFinite),
  IsNormal: eachLane((emit, [value], type) => {
    const least = SMALLEST_NORMAL[bitsOf(value.type)];
    return emit.apply((x: number) => Number.isFinite(x) && Math.abs(x) >= least, type, [value]);
  }),
  Cos: flushed(Math.cos),
  Sin: flushed(Math.sin),
  Tan: flushed(Math.tan),
  Acos: flushed(Math.acos),
  Asin: flushed(Math.asin),
  Atan: flushed(Math.atan),
  Hcos: flushed(Math.cosh),
  Hsin: flushed(Math.sinh),
  Htan: flushed(Math.tanh),
  Exp: flushed((x) => 2 ** x),
  Log: flushed(Math.log2),
  Sqrt: flushed(Math.sqrt),
  Rsqrt: flushed((x: number) => 1 / Math.sqrt(x)),
  // The result is promised to be below 1, even for a tiny negative number.
  Frc(call, bindings) {
    const most = 1 - (bitsOf(call.scalarType) === 16 ? 2 ** -11 : 2 ** -24);
    return flushed((x) => Math.min(x - Math.floor(x), most))(call, bindings);
  },
  Round_ne: like('roundeven'),
  Round_ni: flushed(Math.floor),
  Round_pi: flushed(Math.ceil),
  Round_z: like('trunc'),
  FMax: like('maxnum'),
  FMin: like('minnum'),
  FMad: multiplyAdd('fmul', 'fadd'),
  Fma: like('fma'),
  Dot2: dot,
  Dot3: dot,
  Dot4: dot,
  FDot: dot,
  Dot2AddHalf({ emit, operands, type }) {
    const [sum, ...halves] = operands.map(([each]) => emit.convert(each, type));
    return [emit.binary('fadd', sum, dotProduct(emit, halves))];
  },

  Bfrev: like('bitreverse'),
  Countbits: eachLane((emit, [x], type) => emit.convert(emit.intrinsic('ctpop', [x]), type)),
  FirstbitLo: eachLane((emit, [x], type) => firstOne(emit, 'cttz', x, type)),
  FirstbitHi: eachLane((emit, [x], type) => firstOne(emit, 'ctlz', x, type)),
  FirstbitSHi: eachLane((emit, [x], type) => {
    const signs = emit.binary('ashr', x, emit.constant(x.type, bitsOf(x.type) - 1));
    return firstOne(emit, 'ctlz', emit.binary('xor', x, signs), type);
  }),
  IMax: like('smax'),
  IMin: like('smin'),
  UMax: like('umax'),
  UMin: like('umin'),
  IMad: multiplyAdd('mul', 'add'),
  UMad: multiplyAdd('mul', 'add'),
  Msad: host((reference: number, source: number, sum: number) =>
    Math.min(sum + sumOverBytes(reference, source, false, maskedDifference), 0xffffffff),
  ),
  Dot4AddI8Packed: host((sum: number, a: number, b: number) => sum + sumOverBytes(a, b, true, product)),
  Dot4AddU8Packed: host((sum: number, a: number, b: number) => sum + sumOverBytes(a, b, false, product)),
  Unpack4x8(call) {
    const signed = call.number('unpackMode') === 1;
    return BYTE_SHIFTS.map((shift) =>
      call.emit.apply((word: number) => byteOf(word, shift, signed), call.scalarType, [call.get('pk')]),
    );
  },
  Pack4x8(call) {
    const [least, most] = PACK_RANGES[call.number('packMode')] ?? PACK_RANGES[0];
    const pack = (...values: number[]): number =>
      values.reduce((word, value, i) => word | ((Math.max(least, Math.min(value, most)) & 0xff) << BYTE_SHIFTS[i]), 0);
    return [call.emit.apply(pack, call.type, call.operands.slice(1).flat(), { signed: true })];
  },

  MakeDouble: sameBits,
  SplitDouble: sameBits,
  BitcastI16toF16: sameBits,
  BitcastF16toI16: sameBits,
  BitcastI32toF32: sameBits,
  BitcastF32toI32: sameBits,
  BitcastI64toF64: sameBits,
  BitcastF64toI64: sameBits,
  LegacyF32ToF16: eachLane((emit, [x], type) => emit.reinterpret([emit.convert(x, emit.types.half)], type)[0]),
  LegacyF16ToF32: eachLane((emit, [x], type) => emit.convert(emit.reinterpret([x], emit.types.half)[0], type)),
  LegacyDoubleToFloat: converted(true),
  LegacyDoubleToSInt32: converted(true),
  LegacyDoubleToUInt32: converted(false),
};
