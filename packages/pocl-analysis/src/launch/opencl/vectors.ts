/** OpenCL's functions of whole vectors: geometric, relational, shuffles, conversions, loads and stores. */
import type { Emitter, Register } from '@gpuir/ir-analysis';
import { type FloatPredicate, scalarTypeOf } from '@gpuir/ir-core';
import { bitsOf, type BuiltIn, laneCountOf, type LaneFunction, laneWise } from '../built-in.js';
import { FLOAT_TESTS } from '../maths/float-functions.js';
import { saturateInteger, withConstant } from '../maths/integer-functions.js';
import { convertRounding, ROUNDINGS } from '../maths/rounding.js';
import type { OpenClCall } from './signature.js';

type Vector = readonly Register[];

/** In double precision, so that only the result is rounded and a `float`'s square cannot overflow. */
function dot(emit: Emitter, x: Vector, y: Vector): Register {
  const widen = (value: Register): Register => emit.convert(value, emit.types.double);
  return x
    .map((each, i) => emit.binary('fmul', widen(each), widen(y[i])))
    .reduce((sum, next) => emit.binary('fadd', sum, next));
}

function lengthOf(emit: Emitter, x: Vector): Register {
  return bitsOf(x[0]) === 64 ? emit.apply(Math.hypot, x[0].type, x) : emit.intrinsic('sqrt', [dot(emit, x, x)]);
}

const length: BuiltIn = ({ operands: [x], type }, emit) => [emit.convert(lengthOf(emit, x), type)];
const distance: BuiltIn = (call, emit) =>
  length({ ...call, operands: [call.operands[0].map((x, i) => emit.binary('fsub', x, call.operands[1][i]))] }, emit);

/** If some components are infinite, they alone count, and equally. */
function withoutInfinities(emit: Emitter, x: Vector): Vector {
  const constant = (value: number): Register => emit.constant(x[0].type, value);
  const areInfinite = x.map((each) => emit.compare('oeq', emit.intrinsic('fabs', [each]), constant(Infinity)));
  const hasInfinity = areInfinite.reduce((any, next) => emit.binary('or', any, next));
  return x.map((each, i) => {
    const finite = emit.select(hasInfinity, emit.binary('fmul', each, constant(0)), each);
    return emit.select(areInfinite[i], emit.intrinsic('copysign', [constant(1), each]), finite);
  });
}

const normalize: BuiltIn = ({ operands: [given] }, emit) => {
  const x = withoutInfinities(emit, given);
  const norm = lengthOf(emit, x);
  const isZero = emit.compare('oeq', norm, emit.constant(norm.type, 0));
  return x.map((each) =>
    emit.select(isZero, each, emit.convert(emit.binary('fdiv', emit.convert(each, norm.type), norm), each.type)),
  );
};

const cross: BuiltIn = ({ operands: [x, y] }, emit) =>
  x.map((each, i) => {
    const [j, k] = [(i + 1) % 3, (i + 2) % 3];
    return i === 3
      ? emit.constant(each.type, 0)
      : emit.convert(dot(emit, [x[j], emit.negate(x[k])], [y[k], y[j]]), each.type);
  });

/** True is 1 for a scalar, and all ones in a vector. */
const relation =
  (test: LaneFunction): BuiltIn =>
  (call, emit) =>
    laneWise((_, operands, type) =>
      emit.convert(test(emit, operands, emit.types.i1), type, call.type.kind === 'vector'),
    )(call, emit);

const PREDICATES: Readonly<Record<string, FloatPredicate>> = {
  ...{ isequal: 'oeq', isnotequal: 'une', isgreater: 'ogt', isgreaterequal: 'oge', isless: 'olt' },
  ...{ islessequal: 'ole', islessgreater: 'one', isordered: 'ord', isunordered: 'uno' },
};

const topBitOf = (emit: Emitter, x: Register): Register => emit.compare('slt', x, emit.constant(x.type, 0));

const ofTopBits =
  (opcode: 'and' | 'or'): BuiltIn =>
  ({ operands: [x], type }, emit) => [
    emit.convert(
      x.map((each) => topBitOf(emit, each)).reduce((all, next) => emit.binary(opcode, all, next)),
      type,
    ),
  ];

const shuffle: BuiltIn = ({ operands }, emit) => {
  const sources = operands.slice(0, -1).flat();
  return operands.at(-1)!.map((given) => {
    const index = withConstant(emit, 'and', given, sources.length - 1);
    return sources.reduce((soFar, source, i) =>
      emit.select(emit.compare('eq', index, emit.constant(index.type, i)), source, soFar),
    );
  });
};

export const VECTOR_FUNCTIONS: Readonly<Record<string, BuiltIn>> = {
  dot: ({ operands: [x, y], type }, emit) =>
    type.kind === 'float' ? [emit.convert(dot(emit, x, y), type)] : undefined,
  ...{ cross, length, distance, normalize, fast_length: length, fast_distance: distance, fast_normalize: normalize },
  ...Object.fromEntries(
    Object.entries(PREDICATES).map(([name, predicate]) => [
      name,
      relation((emit, [x, y]) => emit.compare(predicate, x, y)),
    ]),
  ),
  ...Object.fromEntries(Object.entries(FLOAT_TESTS).map(([name, test]) => [name, relation(test)])),
  all: ofTopBits('and'),
  any: ofTopBits('or'),
  select: ({ operands: [x, y, choice], type }, emit) =>
    choice.map((each, i) =>
      emit.select(
        type.kind === 'vector' ? topBitOf(emit, each) : emit.compare('ne', each, emit.constant(each.type, 0)),
        y[i],
        x[i],
      ),
    ),
  bitselect: laneWise((emit, operands, type) => {
    const [x, y, mask] = operands.map((each) => emit.cast('bitcast', each, emit.types.integer(bitsOf(each))));
    return emit.cast('bitcast', emit.binary('xor', x, emit.binary('and', emit.binary('xor', x, y), mask)), type);
  }),
  shuffle,
  shuffle2: shuffle,
};

export const convertVector: BuiltIn<OpenClCall> = ({ identifier, operands, type: whole, isSigned }, emit) => {
  const [match, unsigned, saturates, rounding] =
    /^convert_(u?)[a-z]+\d*(_sat)?(?:_(rt[ezpn]))?$/.exec(identifier) ?? [];
  if (match === undefined) return undefined;
  const type = scalarTypeOf(whole);
  return operands[0].map((value) => {
    if (value.type.kind === 'integer' && type.kind === 'integer' && saturates)
      return saturateInteger(emit, value, isSigned, type, !unsigned);
    return convertRounding(emit, value, type, value.type.kind === 'float' ? !unsigned : isSigned, ROUNDINGS[rounding]);
  });
};

export const accessVector: BuiltIn<OpenClCall> = ({ identifier, operands, type }, emit) => {
  const [match, verb, isAligned, isHalf, rounding] =
    /^v(load|store)(a?)(_half)?\d*(?:_(rt[ezpn]))?$/.exec(identifier) ?? [];
  if (match === undefined) return undefined;
  const values = verb === 'store' ? operands[0] : undefined;
  const [[index], [base]] = operands.slice(-2);
  const lanes = values?.length ?? laneCountOf(type);
  const element = isHalf ? emit.types.half : (values?.[0].type ?? scalarTypeOf(type));
  const stride = (bitsOf({ type: element }) / 8) * (isAligned && lanes === 3 ? 4 : lanes);
  const pointer = emit.offset(base, index, stride);
  const options = isAligned ? { alignment: stride } : {};
  if (values === undefined)
    return emit
      .load(emit.types.array(element, lanes), pointer, options)
      .map((each) => emit.convert(each, scalarTypeOf(type)));
  emit.store(
    pointer,
    values.map((each) => convertRounding(emit, each, element, false, ROUNDINGS[rounding])),
    options,
  );
  return [];
};
