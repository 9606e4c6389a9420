/** The built-ins of HIP: AMDGPU's intrinsics, and its device libraries for a module that they were not linked into. */
import type {
  Emitter,
  HostFunction,
  HostMemory,
  HostPointer,
  HostValue,
  LaunchContext,
  Participant,
  Register,
} from '@gpuir/ir-analysis';
import { type BuiltIn, laneWise, lookUp, nothing, scalarsOf } from '../built-in.js';
import { callFloatFunction, FLOAT_FUNCTIONS } from '../maths/float-functions.js';
import { INTEGER_FUNCTIONS, withConstant } from '../maths/integer-functions.js';
import { computeRounding, convertRounding, type RoundedOperation, ROUNDINGS } from '../maths/rounding.js';
import { exponentOf, isOrdinary } from '../maths/special-functions.js';
import { partOf } from '../nvptx/bit-functions.js';
import { printFormatted } from '../printf.js';
import { dispatchPacket, implicitArguments } from './launch-records.js';

const host = (compute: HostFunction, signed = false): BuiltIn =>
  laneWise((emit, operands, type) => emit.apply(compute, type, operands, { signed }));
const float = (name: string): BuiltIn => laneWise(FLOAT_FUNCTIONS[name]);
const integer = (name: string, signed: boolean): BuiltIn =>
  laneWise((emit, operands, type) => INTEGER_FUNCTIONS[name](emit, operands, signed, type));
const laneOf = (emit: Emitter): Register => emit.query('subgroup-local-id');
const shuffle = (emit: Emitter, values: readonly Register[], lane: Register): Register[] =>
  emit.shuffle({ scope: 'subgroup' }, values, emit.binary('urem', lane, emit.query('max-subgroup-size')));

/** Adds to a count the bits of one half of a mask that are below the lane. */
const countBelow =
  (half: number): BuiltIn =>
  ({ operands: [[mask], [count]], type }, emit) => {
    const below = emit.apply((lane: number) => 2 ** Math.max(0, Math.min(32, lane - 32 * half)) - 1, type, [
      laneOf(emit),
    ]);
    return [emit.binary('add', emit.intrinsic('ctpop', [emit.binary('and', mask, below)]), count)];
  };

/** With its top bit, the pattern has a lane of the quad for each; else masks to and, or and xor a lane with. */
function swizzledLane(lane: number, pattern: number): number {
  if (pattern & 0x8000) return (lane & ~3) | ((pattern >> (2 * (lane & 3))) & 3);
  return (lane & ~31) | (((lane & pattern & 31) | ((pattern >> 5) & 31)) ^ ((pattern >> 10) & 31));
}

const dot =
  (bits: number, signed: boolean): BuiltIn =>
  ({ operands: [a, b, [sum]], type }, emit) => {
    const compute = (x: number, y: number, total: number): number => {
      for (let i = 0; i < 32 / bits; i++) total += partOf(x, i, bits, signed) * partOf(y, i, bits, signed);
      return total;
    };
    return [emit.apply(compute, type, [...emit.reinterpret(a, type), ...emit.reinterpret(b, type), sum])];
  };

const DOT_PRODUCTS = Object.fromEntries(
  [2, 4, 8].flatMap((count) => ['s', 'u'].map((sign) => [`${sign}dot${count}`, dot(32 / count, sign === 's')])),
);

const bitField = (signed: boolean): BuiltIn =>
  host(
    (x: number | bigint, position: number, width: number) =>
      (signed ? BigInt.asIntN : BigInt.asUintN)(width & 31, BigInt(x) >> BigInt(position & 31)),
    signed,
  );

/** Without `llvm.amdgcn.` and the types. */
const INTRINSICS: Readonly<Record<string, BuiltIn>> = {
  ...DOT_PRODUCTS,
  ...{
    rcp: float('recip'),
    rsq: float('rsqrt'),
    sqrt: float('sqrt'),
    exp2: float('exp2'),
    log: float('log2'),
    ldexp: float('ldexp'),
  },
  // These two take turns, not radians.
  sin: host((x: number) => Math.sin(2 * Math.PI * x)),
  cos: host((x: number) => Math.cos(2 * Math.PI * x)),
  fract: host((x: number) => x - Math.floor(x)),
  'frexp.mant': host((x: number) => (isOrdinary(x) ? x / 2 ** exponentOf(x) / 2 : x)),
  'frexp.exp': host((x: number) => (isOrdinary(x) ? exponentOf(x) + 1 : 0)),
  fmed3: host((x: number, y: number, z: number) => Math.max(Math.min(x, y), Math.min(Math.max(x, y), z))),
  class: laneWise((emit, operands, type) => emit.intrinsic('is.fpclass', operands, type)),
  ...{ ubfe: bitField(false), sbfe: bitField(true), 'mul.u24': integer('mul24', false), mul: integer('mul24', true) },
  alignbit: laneWise((emit, operands) => emit.intrinsic('fshr', operands)),
  'mbcnt.lo': countBelow(0),
  'mbcnt.hi': countBelow(1),
  'ds.bpermute': ({ operands: [[address], values] }, emit) =>
    shuffle(emit, values, withConstant(emit, 'lshr', address, 2)),
  'ds.swizzle': ({ operands: [values, [pattern]] }, emit) =>
    shuffle(emit, values, emit.apply(swizzledLane, pattern.type, [laneOf(emit), pattern])),
  'ds.permute': (call, emit) => {
    const compute = (all: readonly Participant[]): HostValue[][] =>
      all.map(({ lane }) => [
        all.findLast(({ operands: [to, , width] }) => (Number(to) >> 2) % Number(width) === lane)?.operands[1] ?? 0,
      ]);
    return emit.collective({ scope: 'subgroup' }, compute, call.type, [
      ...scalarsOf(call),
      emit.query('max-subgroup-size'),
    ]);
  },
  'is.shared': ({ operands: [[pointer]] }, emit) => [emit.pointsInto(pointer, 'group')],
  'is.private': ({ operands: [[pointer]] }, emit) => [emit.pointsInto(pointer, 'private')],
  'atomic.inc': ({ operands: [[pointer], [value]] }, emit) => [emit.atomic('uinc_wrap', pointer, value)],
  'atomic.dec': ({ operands: [[pointer], [value]] }, emit) => [emit.atomic('udec_wrap', pointer, value)],
  ...Object.fromEntries(
    [
      's.sleep',
      's.waitcnt',
      's.nop',
      's.setprio',
      's.getreg',
      's.memtime',
      's.memrealtime',
      'sched.barrier',
      'sched.group.barrier',
      'iglp.opt',
    ].map((name) => [name, nothing]),
  ),
};

/** `name` is without `__ocml_`, as in `native_sin_f32` or `add_rtz_f64`. */
function mathsLibrary(name: string): BuiltIn {
  const [, stem, mode] = /^(?:native_)?(.*?)(?:_(rt[ezpn]))?(?:_2?f\d+)?$/s.exec(name)!;
  const conversion = /^cvt(rt[ezpn])_[a-z]\d+_([fsu])/.exec(name);
  if (conversion)
    return laneWise((emit, [x], type) =>
      convertRounding(emit, x, type, conversion[2] !== 'u', ROUNDINGS[conversion[1]]),
    );
  if (mode === undefined) return (call, emit) => callFloatFunction(stem, call, emit);
  if (!/^(add|sub|mul|div|sqrt|fma)$/.test(stem)) return () => undefined;
  return laneWise((emit, operands) => computeRounding(emit, stem as RoundedOperation, operands, ROUNDINGS[mode]));
}

/** HIP's `printf` sends its format and then its arguments, a few at a time, and the last piece says so. */
function startPrintf(): Readonly<Record<string, BuiltIn>> {
  let pieces: HostValue[] = [];
  const append = (memory: HostMemory, isLast: number, values: readonly HostValue[]): number => {
    pieces.push(...values);
    if (!isLast) return 0;
    const [format, ...rest] = pieces;
    pieces = [];
    printFormatted(memory, format as HostPointer, (wanted) => {
      const value = rest.shift();
      return wanted === 'float' && typeof value === 'bigint'
        ? new Float64Array(BigUint64Array.of(value).buffer)[0]
        : value;
    });
    return 0;
  };
  return {
    printf_begin: nothing,
    printf_append_string_n: (call, emit) =>
      emit.perform(
        (memory, _: bigint, text: HostPointer, _length: bigint, isLast: number) => append(memory, isLast, [text]),
        call.type,
        scalarsOf(call),
      ),
    printf_append_args: (call, emit) =>
      emit.perform(
        (memory, _: bigint, count: number, ...rest: HostValue[]) =>
          append(memory, Number(rest.at(-1)), rest.slice(0, count)),
        call.type,
        scalarsOf(call),
      ),
  };
}

/** A reduction over the wave or the group, as in `wfred_add_i32`, or a vote. */
function reduction(name: string): BuiltIn | undefined {
  const [, scope, operator, kind] = /^w([fg])(?:red_)?(add|min|max|and|or|xor|all|any)_([iuf])\d+$/.exec(name) ?? [];
  const steps: Record<string, (a: bigint, b: bigint) => bigint> = {
    ...{ add: (a, b) => a + b, min: (a, b) => (a < b ? a : b), max: (a, b) => (a > b ? a : b), xor: (a, b) => a ^ b },
    ...{
      and: (a, b) => a & b,
      or: (a, b) => a | b,
      all: (a, b) => BigInt(a !== 0n && b !== 0n),
      any: (a, b) => BigInt(a !== 0n || b !== 0n),
    },
  };
  if (scope === undefined) return undefined;
  const compute = (all: readonly Participant[]): HostValue[][] => {
    const values = all.map(({ operands: [value] }) => (kind === 'f' ? value : BigInt(value as number)) as bigint);
    const total = values.reduce(steps[operator]);
    return all.map(() => [total]);
  };
  const meeting =
    scope === 'f' ? ({ scope: 'subgroup' } as const) : ({ scope: 'workgroup', fences: ['group', 'global'] } as const);
  return (call, emit) => emit.collective({ ...meeting, signed: kind === 'i' }, compute, call.type, call.operands[0]);
}

export function startAmdgpu(context: LaunchContext): BuiltIn {
  const record =
    (name: string, make: (context: LaunchContext) => Uint8Array): BuiltIn =>
    ({ type }, emit) => [emit.pointer(context.allocate(name, make(context)), type)];
  const intrinsics = {
    ...INTRINSICS,
    'dispatch.ptr': record('the dispatch packet', dispatchPacket),
    'implicitarg.ptr': record('the implicit arguments', implicitArguments),
  };
  const library = { ...DOT_PRODUCTS, ...startPrintf() };
  return (call, emit) => {
    const [, prefix, name] = /^(llvm\.amdgcn\.|__ocml_|__ockl_)(.*)$/s.exec(call.name) ?? [];
    if (prefix === undefined) return undefined;
    if (prefix === '__ocml_') return mathsLibrary(name)(call, emit);
    if (prefix !== '__ockl_') return lookUp(intrinsics, name.replace(/(\.(v\d+)?[ifp]\d\w*)+$/, ''))?.(call, emit);
    const [, stem, sign] = /^(\w+)_([iu])\d+$/.exec(name) ?? [];
    const arithmetic = stem && Object.hasOwn(INTEGER_FUNCTIONS, stem) ? integer(stem, sign === 'i') : undefined;
    return (lookUp(library, name) ?? arithmetic ?? reduction(name))?.(call, emit);
  };
}
