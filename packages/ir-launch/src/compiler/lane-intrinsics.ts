/** One lane of LLVM's arithmetic intrinsics. Common ones have a fast form, and all others use the interpreter's. */
import { computeIntrinsic, type NumberType } from '@gpuir/ir-analysis';
import { floatFromNumber, floatToNumber, type IntegerPredicate, type Type } from '@gpuir/ir-core';
import { FLOAT_FUNCTIONS, fuseDoubles, fuseFloats, fuseNarrow } from '../numbers/float-functions.js';
import { computeExactly } from './bits.js';
import { saturate, select } from './casts.js';
import type { Code } from './code.js';
import { rounded } from './floats.js';
import { integerBinary, integerComparison } from './integers.js';
import { bitsOf, formatOf, formOf, numberOf, type Scalar, wrapWord, zeroOf } from './scalars.js';

const EXTREMES: Readonly<Record<string, IntegerPredicate>> = { smax: 'sgt', smin: 'slt', umax: 'ugt', umin: 'ult' };

function countOnes(x: number): number {
  const pairs = x - ((x >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** On the words of an `i32`. */
const WORD_FUNCTIONS: Readonly<Record<string, (x: number, y: number, z: number) => number>> = {
  ctpop: countOnes,
  ctlz: Math.clz32,
  cttz: (x) => (x === 0 ? 32 : 31 - Math.clz32(x & -x)),
  bswap: (x) => (x << 24) | ((x & 0xff00) << 8) | ((x >>> 8) & 0xff00) | (x >>> 24),
  fshl: (high, low, count) => (high << count) | ((low >>> 1) >>> (31 - (count & 31))),
  fshr: (high, low, count) => (low >>> count) | ((high << 1) << (31 - (count & 31))),
  'uadd.sat': (x, y) => Math.min((x >>> 0) + (y >>> 0), 0xffffffff),
  'usub.sat': (x, y) => Math.max((x >>> 0) - (y >>> 0), 0),
};

/** A scalar for each of `types`, or undefined if there is no such intrinsic. */
export function laneIntrinsic(
  code: Code,
  name: string,
  operands: readonly Scalar[],
  types: readonly Type[],
): Scalar[] | undefined {
  const [first] = operands;
  const isNumber = (type: Type): boolean => type.kind === 'integer' || type.kind === 'float';
  if (first === undefined || ![...types, ...operands.map((each) => each.type)].every(isNumber)) return undefined;
  const fast = types.length === 1 ? fastForm(code, name, operands, types[0]) : undefined;
  if (fast !== undefined) return [fast];
  const type = first.type as NumberType;
  const hasExponent = name === 'ldexp' || name === 'powi';
  const other = (hasExponent ? operands[1].type : name === 'frexp' ? types[1] : types[0]) as NumberType;
  const compute = (bits: bigint[]): ReturnType<typeof computeIntrinsic> => computeIntrinsic(name, type, bits, other);
  return compute(operands.map(() => 0n)) === undefined ? undefined : computeExactly(code, compute, types, operands);
}

function fastForm(code: Code, name: string, operands: readonly Scalar[], type: Type): Scalar | undefined {
  const [a, b] = operands;
  const taint = (): string => code.join(...operands.map((operand) => operand.taint));
  const atoms = operands.map((operand) => operand.parts[0]);
  if (name === 'expect' || name === 'expect.with.probability') return a;
  if (a.type.kind === 'integer') {
    if (Object.hasOwn(EXTREMES, name)) return select(code, integerComparison(code, EXTREMES[name], a, b), a, b);
    if (name === 'abs') {
      const negated = integerBinary(code, 'sub', zeroOf(type), a, { definesDivision: false });
      return select(code, integerComparison(code, 'slt', a, zeroOf(type)), negated, a);
    }
    if (name === 'ctpop' && formOf(type) === 'pair')
      return {
        type,
        parts: [code.define('i', a.parts.map((x) => code.call(countOnes, x)).join(' + ')), '0'],
        taint: taint(),
      };
    if (bitsOf(type) !== 32 || !Object.hasOwn(WORD_FUNCTIONS, name)) return undefined;
    return { type, parts: [code.define('i', wrapWord(code.call(WORD_FUNCTIONS[name], ...atoms), 32))], taint: taint() };
  }
  if (name === 'fptosi.sat' || name === 'fptoui.sat') return saturate(code, a, type, name === 'fptosi.sat');
  if (/^ll?r(int|ound)$/.test(name))
    return saturate(code, fastForm(code, name.replace(/^l+/, ''), operands, a.type)!, type, true);
  // `fmuladd` may round its product, but devices do not, and a double holds that of two floats. Rounding the sum twice
  // is very rarely off by one in the last place, and to rule that out costs a tenth of the time of a numeric kernel.
  if (name === 'fmuladd' && formatOf(type) === 'float')
    return rounded(code, type, `${atoms[0]} * ${atoms[1]} + ${atoms[2]}`, taint());
  if (name === 'fma' || name === 'fmuladd') {
    if (formatOf(type) === 'float')
      return { type, parts: [code.define('d', code.call(fuseFloats, ...atoms))], taint: taint() };
    if (bitsOf(type) < 64) return rounded(code, type, code.call(fuseNarrow, ...atoms), taint());
    const exact = (...numbers: number[]): number => {
      const bits = numbers.map((number) => floatFromNumber('double', number));
      return floatToNumber('double', computeIntrinsic(name, type as NumberType, bits) as bigint);
    };
    return rounded(code, type, `${code.call(fuseDoubles, ...atoms)} ?? ${code.call(exact, ...atoms)}`, taint());
  }
  if (!Object.hasOwn(FLOAT_FUNCTIONS, name)) return undefined;
  if (b?.type.kind === 'integer') atoms[1] = numberOf(b, true);
  return rounded(code, type, code.call(FLOAT_FUNCTIONS[name], ...atoms), taint());
}
