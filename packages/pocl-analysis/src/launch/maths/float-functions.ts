/** The maths library that OpenCL, libdevice and AMD's device library share, by the names that C and OpenCL give it. */
import type { BuiltInCall, Emitter, HostFunction, Register } from '@gpuir/ir-analysis';
import { scalarTypeOf, type Type } from '@gpuir/ir-core';
import { bitsOf, type LaneFunction, lanesAt, lookUp } from '../built-in.js';
import { stepFloat } from './rounding.js';
import * as special from './special-functions.js';

const host =
  (compute: HostFunction): LaneFunction =>
  (emit, operands, type) =>
    emit.apply(compute, type, operands, { signed: true });
const intrinsic =
  (name: string): LaneFunction =>
  (emit, operands, type) =>
    emit.intrinsic(name, operands, type);
const unary = (compute: (x: number) => number | boolean): LaneFunction => host(compute);
const binary = (compute: (x: number, y: number) => number | boolean): LaneFunction => host(compute);

const SAME_AS_INTRINSICS = [
  ...[
    'fabs',
    'copysign',
    'sqrt',
    'fma',
    'floor',
    'ceil',
    'trunc',
    'round',
    'rint',
    'nearbyint',
    'ldexp',
    'pow',
    'powi',
  ],
  ...[
    'lrint',
    'llrint',
    'lround',
    'llround',
    'sin',
    'cos',
    'tan',
    'asin',
    'acos',
    'atan',
    'atan2',
    'sinh',
    'cosh',
    'tanh',
  ],
  ...['exp', 'exp2', 'exp10', 'log', 'log2', 'log10', 'fmuladd', 'canonicalize'],
];

const clamp: LaneFunction = (emit, [x, low, high]) =>
  emit.intrinsic('minnum', [emit.intrinsic('maxnum', [x, low]), high]);
const greater = (x: number, y: number): number => (x !== x || y > x ? y : x);
const lesser = (x: number, y: number): number => (x !== x || y < x ? y : x);

const nextAfter: LaneFunction = (emit, [x, y]) => {
  const stepped = emit.select(emit.compare('oeq', x, y), y, stepFloat(emit, x, emit.compare('olt', x, y)));
  return emit.select(emit.compare('uno', x, y), emit.binary('fadd', x, y), stepped);
};

const LEAST_NORMAL: Readonly<Record<number, number>> = { 16: 2 ** -14, 32: 2 ** -126, 64: 2 ** -1022 };

/** These give 1 or 0. */
export const FLOAT_TESTS: Readonly<Record<string, LaneFunction>> = {
  isnan: unary(Number.isNaN),
  isinf: unary((x) => Math.abs(x) === Infinity),
  isfinite: unary(Number.isFinite),
  finite: unary(Number.isFinite),
  isnormal: (emit, [x], type) =>
    unary((y) => Number.isFinite(y) && Math.abs(y) >= LEAST_NORMAL[bitsOf(x)])(emit, [x], type),
  signbit: (emit, [x], type) => {
    const bits = emit.cast('bitcast', x, emit.types.integer(bitsOf(x)));
    return emit.convert(emit.compare('slt', bits, emit.constant(bits.type, 0)), type);
  },
};

export const FLOAT_FUNCTIONS: Readonly<Record<string, LaneFunction>> = {
  ...Object.fromEntries(SAME_AS_INTRINSICS.map((name) => [name, intrinsic(name)])),
  ...FLOAT_TESTS,
  fmin: intrinsic('minnum'),
  fmax: intrinsic('maxnum'),
  min: intrinsic('minnum'),
  max: intrinsic('maxnum'),
  mad: intrinsic('fmuladd'),
  scalbn: intrinsic('ldexp'),
  pown: intrinsic('powi'),
  fmod: (emit, [x, y]) => emit.binary('frem', x, y),
  divide: (emit, [x, y]) => emit.binary('fdiv', x, y),
  fdivide: (emit, [x, y]) => emit.binary('fdiv', x, y),
  recip: unary((x) => 1 / x),
  rsqrt: unary((x) => 1 / Math.sqrt(x)),
  cbrt: unary(Math.cbrt),
  rcbrt: unary((x) => 1 / Math.cbrt(x)),
  hypot: host(Math.hypot),
  norm3d: host(Math.hypot),
  norm4d: host(Math.hypot),
  len3: host(Math.hypot),
  len4: host(Math.hypot),
  ...Object.fromEntries(
    ['rhypot', 'rnorm3d', 'rnorm4d', 'rlen3', 'rlen4'].map((name) => [
      name,
      host((...all: number[]) => 1 / Math.hypot(...all)),
    ]),
  ),
  powr: binary((x, y) => (Math.exp(y * Math.log(x)) * 0 === 0 && x > 0 ? x ** y : Math.exp(y * Math.log(x)))),
  rootn: binary(special.rootn),
  expm1: unary(Math.expm1),
  log1p: unary(Math.log1p),
  asinh: unary(Math.asinh),
  acosh: unary(Math.acosh),
  atanh: unary(Math.atanh),
  sinpi: unary(special.sinpi),
  cospi: unary(special.cospi),
  tanpi: unary((x) => special.sinpi(x) / special.cospi(x)),
  asinpi: unary((x) => Math.asin(x) / Math.PI),
  acospi: unary((x) => Math.acos(x) / Math.PI),
  atanpi: unary((x) => Math.atan(x) / Math.PI),
  atan2pi: binary((y, x) => Math.atan2(y, x) / Math.PI),
  erf: unary(special.erf),
  erfc: unary(special.erfc),
  erfcx: unary(special.erfcx),
  erfinv: unary(special.erfinv),
  erfcinv: unary(special.erfcinv),
  ...Object.fromEntries(['normcdf', 'ncdf'].map((name) => [name, unary((x) => special.erfc(-x * Math.SQRT1_2) / 2)])),
  ...Object.fromEntries(
    ['normcdfinv', 'ncdfinv'].map((name) => [name, unary((p) => -Math.SQRT2 * special.erfcinv(2 * p))]),
  ),
  tgamma: unary(special.tgamma),
  lgamma: unary(special.lgamma),
  j0: unary((x) => special.besselJ(0, x)),
  j1: unary((x) => special.besselJ(1, x)),
  jn: binary(special.besselJ),
  fdim: binary((x, y) => (x <= y ? 0 : x - y)),
  remainder: binary((x, y) => special.remainderAndQuotient(x, y)[0]),
  logb: unary((x) => (special.isOrdinary(x) ? special.exponentOf(x) : x === 0 ? -Infinity : x * x)),
  ilogb: unary((x) => (special.isOrdinary(x) ? special.exponentOf(x) : x === 0 ? -(2 ** 31) : 2 ** 31 - 1)),
  maxmag: binary((x, y) => (Math.abs(x) > Math.abs(y) ? x : Math.abs(y) > Math.abs(x) ? y : greater(x, y))),
  minmag: binary((x, y) => (Math.abs(x) < Math.abs(y) ? x : Math.abs(y) < Math.abs(x) ? y : lesser(x, y))),
  nextafter: nextAfter,
  nan: (emit, _, type) => emit.constant(type, NaN),
  clamp,
  saturate: (emit, [x], type) => clamp(emit, [x, emit.constant(type, 0), emit.constant(type, 1)], type),
  degrees: unary((x) => (x * 180) / Math.PI),
  radians: unary((x) => (x * Math.PI) / 180),
  sign: unary((x) => (x !== x ? 0 : Math.sign(x))),
  step: binary((edge, x) => (x < edge ? 0 : 1)),
  mix: (emit, [x, y, a]) => emit.intrinsic('fmuladd', [emit.binary('fsub', y, x), a, x]),
  smoothstep: host((low: number, high: number, x: number) => {
    const t = lesser(greater((x - low) / (high - low), 0), 1);
    return t * t * (3 - 2 * t);
  }),
};

type Outputs = readonly (readonly [compute: LaneFunction, isInteger?: true])[];

const exponentPart = (x: number): number => (special.isOrdinary(x) ? special.exponentOf(x) + 1 : 0);

/** Those with further results, which they store through pointers. The first result is returned, unless that is `void`. */
const WITH_OUTPUTS: Readonly<Record<string, Outputs>> = {
  sincos: [[FLOAT_FUNCTIONS.sin], [FLOAT_FUNCTIONS.cos]],
  sincospi: [[FLOAT_FUNCTIONS.sinpi], [FLOAT_FUNCTIONS.cospi]],
  modf: [[unary((x) => (Math.abs(x) === Infinity ? 1 / x : x % 1))], [FLOAT_FUNCTIONS.trunc]],
  frexp: [
    [unary((x) => (special.isOrdinary(x) ? x / 2 ** special.exponentOf(x) / 2 : x))],
    [unary(exponentPart), true],
  ],
  lgamma_r: [[FLOAT_FUNCTIONS.lgamma], [unary(special.signOfGamma), true]],
  remquo: [[FLOAT_FUNCTIONS.remainder], [binary((x, y) => special.remainderAndQuotient(x, y)[1]), true]],
  fract: [
    [
      (emit, [x], type) => {
        const belowOne = 1 - 2 ** -(bitsOf(x) === 64 ? 53 : bitsOf(x) === 32 ? 24 : 11);
        return unary((y) => (Math.abs(y) === Infinity ? 1 / y : Math.min(y - Math.floor(y), belowOne)))(
          emit,
          [x],
          type,
        );
      },
    ],
    [FLOAT_FUNCTIONS.floor],
  ],
};

export function isFloatFunction(name: string): boolean {
  return Object.hasOwn(FLOAT_FUNCTIONS, name) || Object.hasOwn(WITH_OUTPUTS, name);
}

/** Undefined if there is no such function. */
export function callFloatFunction(
  name: string,
  { operands, type }: BuiltInCall,
  emit: Emitter,
): Register[] | undefined {
  const numbers = operands.filter(([first]) => first.type.kind !== 'pointer');
  const lanes = Array.from({ length: Math.max(1, ...numbers.map((each) => each.length)) }, (_, lane) =>
    lanesAt(numbers, lane),
  );
  const compute = (each: LaneFunction, as: Type): Register[] => lanes.map((given) => each(emit, given, as));
  const plain = lookUp(FLOAT_FUNCTIONS, name);
  if (plain !== undefined) return compute(plain, scalarTypeOf(type));
  const results = lookUp(WITH_OUTPUTS, name)?.map(([each, isInteger]) =>
    compute(each, isInteger ? emit.types.i32 : lanes[0][0].type),
  );
  if (results === undefined) return undefined;
  const returned = type.kind === 'void' ? [] : results.shift()!;
  operands.slice(numbers.length).forEach(([pointer], i) => emit.store(pointer, results[i]));
  return returned;
}
