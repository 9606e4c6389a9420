/** The `llvm.nvvm.*` intrinsics that compute or touch memory. Ids, barriers and most warp operations are the model's. */
import type { AtomicOperation, MemoryKind } from '@gpuir/ir-analysis';
import { type BuiltIn, firstOperand, laneWise, lookUp, nothing, scalarsOf } from '../built-in.js';
import { FLOAT_FUNCTIONS } from '../maths/float-functions.js';
import { computeRounding, convertRounding, type RoundedOperation, ROUNDINGS } from '../maths/rounding.js';
import { dotProduct, findNthSet, permuteBytes } from './bit-functions.js';
import { integerFunction } from './libdevice.js';
import { matrixFunction } from './matrices.js';
import { shuffle, SHUFFLE_MODES, vote, warp } from './warps.js';

/** It is given the words of the name after the first. */
type Family = (words: readonly string[]) => BuiltIn | undefined;

/** By PTX's opcode, the function of the maths library. An approximation is given exactly. */
export const APPROXIMATIONS: Readonly<Record<string, string>> = {
  ...{ sin: 'sin', cos: 'cos', tanh: 'tanh', ex2: 'exp2', lg2: 'log2', rsqrt: 'rsqrt' },
};

const FLOAT_NAMES = {
  ...APPROXIMATIONS,
  fabs: 'fabs',
  fmin: 'fmin',
  fmax: 'fmax',
  floor: 'floor',
  ceil: 'ceil',
  trunc: 'trunc',
  round: 'rint',
  saturate: 'saturate',
};

export const MEMORY_KINDS: Readonly<Record<string, MemoryKind>> = {
  global: 'global',
  shared: 'group',
  local: 'private',
  const: 'constant',
};

const ATOMICS: Readonly<Record<string, AtomicOperation>> = {
  add: 'add',
  exch: 'xchg',
  inc: 'uinc_wrap',
  dec: 'udec_wrap',
  min: 'min',
  max: 'max',
  and: 'and',
  or: 'or',
  xor: 'xor',
};

const roundingIn = (words: readonly string[]): (typeof ROUNDINGS)[string] | undefined =>
  words.map((word) => lookUp(ROUNDINGS, word)).find(Boolean);

const arithmetic =
  (name: RoundedOperation): Family =>
  (words) =>
    laneWise((emit, operands, type) => {
      const result = computeRounding(emit, name, operands, roundingIn(words));
      if (words.includes('relu')) return emit.intrinsic('maximum', [result, emit.constant(type, 0)]);
      return words.includes('sat') ? FLOAT_FUNCTIONS.saturate(emit, [result], type) : result;
    });

/** The type is the last word: `i`, `ui`, `ll`, `ull`, `s` or `us`. */
const integer =
  (name: string): Family =>
  (words) =>
    integerFunction((words.at(-1)?.startsWith('u') ? 'u' : '') + name);
const host =
  (compute: (...operands: number[]) => number): Family =>
  () =>
  (call, emit) => [emit.apply(compute, call.type, scalarsOf(call), { signed: true })];

const convert =
  (name: string): Family =>
  (words) =>
  ({ operands: [[x]], type }, emit) => {
    if (words.includes('lo') || words.includes('hi'))
      return [emit.reinterpret([x], emit.types.vector(type, 2))[Number(words.includes('hi'))]];
    const target = /2(h|f16)$/.test(name) ? emit.types.half : name.endsWith('bf16') ? emit.types.bfloat : type;
    const source = name.startsWith('h2') ? emit.reinterpret([x], emit.types.half)[0] : x;
    return emit.reinterpret([convertRounding(emit, source, target, !/(^|2)u/.test(name), roundingIn(words))], type);
  };

const load: Family =
  () =>
  ({ operands: [[pointer]], type }, emit) =>
    emit.load(type, pointer);

const atomic: Family = (words) => (call, emit) => {
  const [pointer, value, desired] = scalarsOf(call);
  const name = words[0] === 'load' ? words[1] : words[0];
  if (name === 'cas') return [emit.compareExchange(pointer, value, desired)];
  const operation = lookUp(ATOMICS, name);
  return operation && [emit.atomic(value.type.kind === 'float' && name === 'add' ? 'fadd' : operation, pointer, value)];
};

/** The copy is made at once, so the waits have nothing to do. */
const copyAsynchronously: Family =
  ([kind, ...words]) =>
  (call, emit) => {
    if (kind !== 'async' || words.includes('bulk') || words.includes('mbarrier')) return undefined;
    const bytes = words.map(Number).find(Boolean);
    if (bytes === undefined) return [];
    const [to, from, given] = scalarsOf(call);
    if (given !== undefined) emit.store(to, emit.zero(emit.types.array(emit.types.i32, bytes / 4)));
    emit.copy(to, from, given ?? emit.constant(emit.types.i32, bytes));
    return [];
  };

const FAMILIES: Readonly<Record<string, Family>> = {
  ...Object.fromEntries(
    (['add', 'sub', 'mul', 'div', 'rcp', 'sqrt', 'fma'] as const).map((name) => [name, arithmetic(name)]),
  ),
  ...Object.fromEntries(
    Object.entries(FLOAT_NAMES).map(([name, as]): [string, Family] => [name, () => laneWise(FLOAT_FUNCTIONS[as])]),
  ),
  ...Object.fromEntries(['mulhi', 'mul24', 'sad', 'min', 'max', 'clz', 'popc'].map((name) => [name, integer(name)])),
  abs: () =>
    laneWise((emit, [x]) =>
      x.type.kind === 'float'
        ? emit.intrinsic('fabs', [x])
        : emit.intrinsic('abs', [x, emit.constant(emit.types.i1, 0)]),
    ),
  neg: () => laneWise((emit, [x]) => emit.negate(x)),
  brev32: () => integerFunction('brev'),
  brev64: () => integerFunction('brev'),
  prmt: (words) => (words.length === 0 ? host(permuteBytes)(words) : undefined),
  fns: host(findNthSet),
  idp4a: (words) => host(dotProduct(words.map((word) => word === 's')))(words),
  idp2a: (words) => (call, emit) => {
    const [a, b, isHigh, sum] = scalarsOf(call);
    return [
      emit.apply(
        dotProduct(
          words.map((word) => word === 's'),
          emit.constantOf(isHigh),
        ),
        call.type,
        [a, b, sum],
      ),
    ];
  },
  lohi:
    () =>
    ({ operands, type }, emit) =>
      emit.reinterpret(operands.flat(), type),
  bitcast:
    () =>
    ({ operands, type }, emit) =>
      emit.reinterpret(operands[0], type),
  move: () => firstOperand,
  ptr: () => firstOperand,
  internal: () => firstOperand,
  ldg: load,
  ldu: load,
  atomic,
  cp: copyAsynchronously,
  wmma: matrixFunction,
  isspacep:
    ([space]) =>
    ({ operands: [[pointer]] }, emit) => [emit.pointsInto(pointer, lookUp(MEMORY_KINDS, space) ?? 'generic')],
  ...Object.fromEntries(
    ['nanosleep', 'prefetch', 'prefetchu', 'pm', 'reflect', 'compiler', 'griddepcontrol'].map(
      (name): [string, Family] => [name, () => nothing],
    ),
  ),
  shfl: (words) => (call, emit) => {
    const mode = words.find((word) => SHUFFLE_MODES.includes(word));
    if (call.type.kind !== 'struct' || mode === undefined) return undefined;
    const operands = scalarsOf(call);
    return shuffle(emit, mode, operands.slice(-3), operands.at(-4));
  },
  match:
    ([which]) =>
    (call, emit) => {
      if (which !== 'all') return undefined;
      const [mask, value] = scalarsOf(call);
      const lanes = vote(emit, warp(mask), 'match.all', value);
      return [lanes, emit.compare('ne', lanes, emit.constant(lanes.type, 0))];
    },
};

/** `name` is without `llvm.nvvm.`. */
export function nvvmIntrinsic(name: string): BuiltIn | undefined {
  const [first, ...words] = name.split('.');
  const isConversion = /^(f|d|h|u?i|u?ll)2(f|d|h|b?f16|u?i|u?ll)$/.test(first);
  return (isConversion ? convert(first) : lookUp(FAMILIES, first))?.(words);
}
