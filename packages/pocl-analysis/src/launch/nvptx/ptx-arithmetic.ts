/** The instructions of PTX that only compute. */
import type { HostFunction, Register } from '@gpuir/ir-analysis';
import type { BinaryOpcode, FloatPredicate, IntegerPredicate } from '@gpuir/ir-core';
import { bitsOf, lookUp } from '../built-in.js';
import { FLOAT_FUNCTIONS } from '../maths/float-functions.js';
import { INTEGER_FUNCTIONS, saturateInteger, wideProduct, withConstant } from '../maths/integer-functions.js';
import { computeRounding, convertRounding } from '../maths/rounding.js';
import { dotProduct, findNthSet, lookUpBits, partOf, permuteBytes } from './bit-functions.js';
import { APPROXIMATIONS } from './nvvm-intrinsics.js';
import { type PtxStatement, UnknownPtx } from './ptx-statement.js';

export type PtxInstruction = (statement: PtxStatement) => void;
type PerLane = (statement: PtxStatement, operands: readonly Register[]) => Register;

/** No register can have this name. */
const CARRY = '';

const isFloat = ({ type }: PtxStatement): boolean => type.element.kind === 'float';

function finishFloat(s: PtxStatement, value: Register): Register {
  if (value.type.kind === 'float' && s.has('relu'))
    return s.emit.intrinsic('maximum', [value, s.emit.constant(value.type, 0)]);
  return value.type.kind === 'float' && s.has('sat') ? FLOAT_FUNCTIONS.saturate(s.emit, [value], value.type) : value;
}

/** All the operands have the instruction's type. */
const perLane =
  (compute: PerLane): PtxInstruction =>
  (s) => {
    const operands = s.operands.slice(1).map((_, i) => s.readLanes(i + 1));
    s.write(
      ...operands[0].map((_, lane) =>
        finishFloat(
          s,
          compute(
            s,
            operands.map((each) => each[lane]),
          ),
        ),
      ),
    );
  };

const library =
  (name: string): PerLane =>
  (s, operands) =>
    isFloat(s)
      ? FLOAT_FUNCTIONS[name === 'abs' ? 'fabs' : name](s.emit, operands, s.type.element)
      : INTEGER_FUNCTIONS[name](s.emit, operands, s.type.isSigned, s.type.element);

const bitwise = (opcode: BinaryOpcode): PtxInstruction => perLane(({ emit }, [x, y]) => emit.binary(opcode, x, y));

/** On words. */
const host =
  (make: (statement: PtxStatement) => HostFunction): PtxInstruction =>
  (s) =>
    s.write(
      s.emit.apply(
        make(s),
        s.emit.types.i32,
        s.operands.slice(1).map((_, i) => s.read(i + 1, s.emit.types.i32)),
        { signed: true },
      ),
    );

/** Adds or subtracts, with the carry coming in if the opcode ends in `c`, and going out with `.cc`. */
function withCarry(s: PtxStatement, opcode: 'add' | 'sub', x: Register, y: Register): Register {
  const { emit } = s;
  if (s.has('sat')) return emit.intrinsic(`s${opcode}.sat`, [x, y]);
  const partial = emit.binary(opcode, x, y);
  const carry = s.opcode.endsWith('c') ? s.valueOf(CARRY, x.type) : undefined;
  const result = carry ? emit.binary(opcode, partial, carry) : partial;
  const wraps = (after: Register, before: Register): Register =>
    emit.compare(opcode === 'add' ? 'ult' : 'ugt', after, before);
  if (s.has('cc')) s.assign(CARRY, emit.binary('or', wraps(partial, x), wraps(result, partial)));
  return result;
}

const additive = (opcode: 'add' | 'sub'): PtxInstruction =>
  perLane((s, operands) =>
    isFloat(s) ? computeRounding(s.emit, opcode, operands, s.rounding) : withCarry(s, opcode, operands[0], operands[1]),
  );

const multiply: PtxInstruction = (s) => {
  const adds = s.operands.length === 4;
  if (isFloat(s))
    return perLane((_, operands) => computeRounding(s.emit, adds ? 'fma' : 'mul', operands, s.rounding))(s);
  const factors = [s.read(1), s.read(2)];
  if (s.opcode.endsWith('24') && s.has('hi')) throw new UnknownPtx();
  const product = s.has('wide')
    ? wideProduct(s.emit, factors, s.type.isSigned)
    : s.has('hi') || s.opcode.endsWith('24')
      ? library(s.has('hi') ? 'mul_hi' : 'mul24')(s, factors)
      : s.emit.binary('mul', factors[0], factors[1]);
  s.write(adds ? withCarry(s, 'add', product, s.read(3, product.type)) : product);
};

/** A count of the width or more shifts all the bits out. */
const shift: PtxInstruction = (s) => {
  const { emit, type } = s;
  const count = s.read(2, emit.types.i32);
  const most = emit.constant(count.type, bitsOf({ type: type.element }) - 1);
  const opcode = s.opcode === 'shl' ? 'shl' : type.isSigned ? 'ashr' : 'lshr';
  const shifted = emit.binary(opcode, s.read(1), emit.convert(emit.intrinsic('umin', [count, most]), type.element));
  s.write(
    opcode === 'ashr'
      ? shifted
      : emit.select(emit.compare('ugt', count, most), emit.constant(type.element, 0), shifted),
  );
};

const FLOAT_PREDICATES: Readonly<Record<string, FloatPredicate>> = {
  ...{ eq: 'oeq', ne: 'one', lt: 'olt', le: 'ole', gt: 'ogt', ge: 'oge', num: 'ord', nan: 'uno' },
  ...{ equ: 'ueq', neu: 'une', ltu: 'ult', leu: 'ule', gtu: 'ugt', geu: 'uge' },
};

/** For each lane. */
function compare(s: PtxStatement): Register[] {
  const [, name] = s.words;
  const order = lookUp({ lo: 'lt', ls: 'le', hi: 'gt', hs: 'ge' }, name) ?? name;
  if (!Object.hasOwn(FLOAT_PREDICATES, order)) throw new UnknownPtx();
  const predicate = isFloat(s)
    ? FLOAT_PREDICATES[name]
    : (((/^(eq|ne)/.test(order) ? '' : s.type.isSigned ? 's' : 'u') + order) as IntegerPredicate);
  const joiner = (['and', 'or', 'xor'] as const).find((word) => s.has(word));
  const others = s.readLanes(2);
  const tests = s.readLanes(1).map((x, lane) => s.emit.compare(predicate, x, others[lane]));
  if (s.operands[0].includes('|') && tests.length === 1) tests.push(withConstant(s.emit, 'xor', tests[0], 1));
  return joiner ? tests.map((test) => s.emit.binary(joiner, test, s.read(3, test.type))) : tests;
}

const convert: PtxInstruction = (s) => {
  const {
    emit,
    types: [to, from],
  } = s;
  if (from === undefined) throw new UnknownPtx();
  if (s.has('tf32'))
    return s.write(withConstant(emit, 'and', withConstant(emit, 'add', s.read(1, emit.types.i32), 0x1000), ~0x1fff));
  // A pair is made of two operands, the upper first.
  const values = s.operands.slice(1).flatMap((_, i) => s.readLanes(s.operands.length - 1 - i));
  const results = values.map((value) => {
    if (value.type.kind === 'integer' && to.element.kind === 'integer')
      return s.has('sat')
        ? saturateInteger(emit, value, from.isSigned, to.element, to.isSigned)
        : emit.convert(value, to.element, from.isSigned);
    if (s.has('rni', 'rzi', 'rmi', 'rpi') && to.element.kind === 'float')
      return emit.convert(emit.intrinsic(s.rounding!, [value]), to.element);
    return finishFloat(s, convertRounding(emit, value, to.element, to.isSigned || from.isSigned, s.rounding));
  });
  s.write(...(to.isSigned && to.lanes === 1 ? [emit.convert(results[0], emit.types.i64, true)] : results));
};

/** With the operands as `bigint`s: first those of the instruction's type, then a position and a length. */
const bitField =
  (compute: (bits: bigint, isSigned: boolean, ...operands: bigint[]) => bigint): PtxInstruction =>
  (s) => {
    const { emit, type } = s;
    const width = BigInt(bitsOf({ type: type.element }));
    const operands = s.operands
      .slice(1)
      .map((_, i, all) => s.read(i + 1, i > 0 && i >= all.length - 2 ? emit.types.i32 : type.element));
    s.write(
      emit.apply(
        (...given: (number | bigint)[]) => compute(width, type.isSigned, ...given.map(BigInt)),
        type.element,
        operands,
        { signed: type.isSigned },
      ),
    );
  };

const VIDEO: Readonly<Record<string, (x: number, y: number) => number>> = {
  ...{
    vadd: (x, y) => x + y,
    vsub: (x, y) => x - y,
    vabsdiff: (x, y) => Math.abs(x - y),
    vmin: Math.min,
    vmax: Math.max,
  },
  vavrg: (x, y) => (x + y + (x + y >= 0 ? 1 : 0)) >> 1,
};
const VIDEO_TESTS: typeof VIDEO = {
  eq: (x, y) => +(x === y),
  ne: (x, y) => +(x !== y),
  lt: (x, y) => +(x < y),
  le: (x, y) => +(x <= y),
  gt: (x, y) => +(x > y),
  ge: (x, y) => +(x >= y),
};

/** On the two or four parts of a word. With `.add`, their results are added to the third operand. */
const video = (name: string, count: number): PtxInstruction =>
  host((s) => {
    const compute = VIDEO[name] ?? s.words.map((word) => lookUp(VIDEO_TESTS, word)).find(Boolean);
    const [bits, [to], [first, second], adds, saturates] = [
      32 / count,
      s.types,
      s.types.slice(-2),
      s.has('add'),
      s.has('sat'),
    ];
    const [least, most] = to.isSigned ? [-(2 ** (bits - 1)), 2 ** (bits - 1) - 1] : [0, 2 ** bits - 1];
    return (a: number, b: number, c: number) => {
      let result = adds ? c : 0;
      for (let i = 0; i < count; i++) {
        const part = compute(partOf(a, i, bits, first.isSigned), partOf(b, i, bits, second.isSigned));
        result += adds
          ? part
          : ((saturates ? Math.max(least, Math.min(most, part)) : part) & (2 ** bits - 1)) << (i * bits);
      }
      return result;
    };
  });

export const PTX_ARITHMETIC: Readonly<Record<string, PtxInstruction>> = {
  mov: (s) => s.write(...s.readLanes(1)),
  ...{ add: additive('add'), addc: additive('add'), sub: additive('sub'), subc: additive('sub') },
  ...Object.fromEntries(['mul', 'mad', 'madc', 'fma', 'mul24', 'mad24'].map((name) => [name, multiply])),
  div: perLane((s, operands) =>
    isFloat(s)
      ? computeRounding(s.emit, 'div', operands, s.rounding)
      : s.emit.binary(s.type.isSigned ? 'sdiv' : 'udiv', operands[0], operands[1]),
  ),
  rem: perLane((s, [x, y]) => s.emit.binary(s.type.isSigned ? 'srem' : 'urem', x, y)),
  rcp: perLane((s, operands) => computeRounding(s.emit, 'rcp', operands, s.rounding)),
  sqrt: perLane((s, operands) => computeRounding(s.emit, 'sqrt', operands, s.rounding)),
  ...Object.fromEntries(
    Object.entries({
      ...APPROXIMATIONS,
      abs: 'abs',
      sad: 'sad',
      popc: 'popcount',
      clz: 'clz',
      brev: 'bit_reverse',
    }).map(([name, as]) => [name, perLane(library(as))]),
  ),
  ...Object.fromEntries(
    ['min', 'max'].map((name) => [
      name,
      perLane((s, operands) => (s.has('NaN') ? s.emit.intrinsic(`${name}imum`, operands) : library(name)(s, operands))),
    ]),
  ),
  neg: perLane(({ emit }, [x]) => emit.negate(x)),
  copysign: perLane(({ emit }, [sign, x]) => emit.intrinsic('copysign', [x, sign])),
  ...{ and: bitwise('and'), or: bitwise('or'), xor: bitwise('xor'), shl: shift, shr: shift, cvt: convert },
  not: perLane(({ emit }, [x]) => withConstant(emit, 'xor', x, -1)),
  cnot: perLane(({ emit }, [x]) => emit.convert(emit.compare('eq', x, emit.constant(x.type, 0)), x.type)),
  setp: (s) => s.write(...compare(s)),
  set: (s) => {
    const [{ element }] = s.types;
    const type = s.type.lanes === 2 && element.kind === 'integer' ? s.emit.types.i16 : element;
    s.write(...compare(s).map((test) => s.emit.convert(test, type, type.kind === 'integer')));
  },
  selp: (s) => s.write(s.emit.select(s.read(3, s.emit.types.i1), s.read(1), s.read(2))),
  slct: (s) => {
    const isChosen = s.emit.compare(isFloat(s) ? 'oge' : 'sge', s.read(3), s.emit.constant(s.type.element, 0));
    s.write(s.emit.select(isChosen, s.read(1, s.types[0].element), s.read(2, s.types[0].element)));
  },
  bfe: bitField((_, isSigned, x, position, length) =>
    (isSigned ? BigInt.asIntN : BigInt.asUintN)(Number(length & 255n), x >> (position & 255n)),
  ),
  bfi: bitField((_bits, _isSigned, x, into, position, length) => {
    const mask = ((1n << (length & 255n)) - 1n) << (position & 255n);
    return (into & ~mask) | ((x << (position & 255n)) & mask);
  }),
  bfind: (s) =>
    bitField((bits, _, x) => {
      const position = BigInt((x < 0n ? ~x : x).toString(2).length - 1);
      return x === 0n || x === -1n ? -1n : s.has('shiftamt') ? bits - 1n - position : position;
    })(s),
  shf: host((s) => (low: number, high: number, given: number) => {
    const count = BigInt(s.has('clamp') ? Math.min(given >>> 0, 32) : given & 31);
    return ((BigInt(high) << 32n) | BigInt(low >>> 0)) >> (s.has('l') ? 32n - count : count);
  }),
  prmt: host((s) => {
    if (s.words.length > 2) throw new UnknownPtx();
    return permuteBytes;
  }),
  fns: host(() => findNthSet),
  lop3: host(() => lookUpBits),
  dp4a: host((s) => dotProduct(s.types.map((type) => type.isSigned))),
  dp2a: host((s) =>
    dotProduct(
      s.types.map((type) => type.isSigned),
      Number(s.has('hi')),
    ),
  ),
  ...Object.fromEntries(
    [...Object.keys(VIDEO), 'vset'].flatMap((name) => [2, 4].map((count) => [name + count, video(name, count)])),
  ),
};
