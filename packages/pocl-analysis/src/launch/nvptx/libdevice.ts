/** libdevice's functions, for a module that it was not linked into. Names are without `__nv_`. */
import { type BuiltIn, laneWise, lookUp, scalarsOf } from '../built-in.js';
import { mathsByCName } from '../c-library.js';
import { INTEGER_FUNCTIONS } from '../maths/integer-functions.js';
import { computeRounding, convertRounding, type RoundedOperation, ROUNDINGS } from '../maths/rounding.js';
import { permuteBytes } from './bit-functions.js';

/** Those that OpenCL has under another name. */
const INTEGER_NAMES: Readonly<Record<string, string>> = {
  popc: 'popcount',
  brev: 'bit_reverse',
  mulhi: 'mul_hi',
  mul64hi: 'mul_hi',
};

const half =
  (value: 'to' | 'from'): BuiltIn =>
  ({ operands: [[x]], type }, emit) =>
    value === 'to'
      ? emit.reinterpret([emit.convert(x, emit.types.half)], type)
      : [emit.convert(emit.reinterpret([x], emit.types.half)[0], type)];

const OTHERS: Readonly<Record<string, BuiltIn>> = {
  byte_perm: (call, emit) => [
    emit.apply((x: number, y: number, s: number) => permuteBytes(x, y, s & 0x7777), call.type, scalarsOf(call)),
  ],
  double2loint: ({ operands, type }, emit) => emit.reinterpret(operands[0], type),
  double2hiint: ({ operands, type }, emit) => emit.reinterpret(operands[0], emit.types.vector(type, 2)).slice(1),
  hiloint2double: ({ operands: [high, low], type }, emit) => emit.reinterpret([...low, ...high], type),
  float2half_rn: half('to'),
  half2float: half('from'),
  frsqrt_rn: mathsByCName('rsqrt')!,
};

/** A name such as `add`, `max` or `mul24`, with `u` before it if it is unsigned, and `ll` if it has 64 bits. */
export function integerFunction(name: string): BuiltIn | undefined {
  const [, unsigned, stem] = /^(u?)(?:ll)?(\w+?)(?:ll)?$/.exec(name) ?? [];
  const compute = stem === undefined ? undefined : lookUp(INTEGER_FUNCTIONS, lookUp(INTEGER_NAMES, stem) ?? stem);
  return compute && laneWise((emit, operands, type) => compute(emit, operands, !unsigned, type));
}

export function libdeviceFunction(name: string): BuiltIn | undefined {
  if (Object.hasOwn(OTHERS, name)) return OTHERS[name];
  if (name.includes('_as_')) return ({ operands, type }, emit) => emit.reinterpret(operands[0], type);
  const [, stem, mode] = /^(\w+?)(?:_ieee)?_(r[nzud])$/.exec(name) ?? [];
  if (stem === undefined) return integerFunction(name) ?? mathsByCName(name.replace(/^fast_/, ''));
  if (stem.includes('2'))
    return laneWise((emit, [x], type) => convertRounding(emit, x, type, !/(^|2)u/.test(stem), ROUNDINGS[mode]));
  const operation = /^(?:[fd](add|sub|mul|div|rcp|sqrt)|(fma)f?)$/.exec(stem)?.findLast(Boolean) as
    RoundedOperation | undefined;
  return operation && laneWise((emit, operands) => computeRounding(emit, operation, operands, ROUNDINGS[mode]));
}
