/** Floating-point arithmetic. Each operation is done on doubles and then rounded, which is exact for narrower formats. */
import type { BinaryOpcode, FloatPredicate, Type } from '@gpuir/ir-core';
import { flushFloat, roundToBfloat, roundToHalf } from '../numbers/small-floats.js';
import { type Atom, type Code, literal } from './code.js';
import { formatOf, type Scalar } from './scalars.js';

export type FloatOpcode = Extract<BinaryOpcode, `f${string}`>;

const SYMBOLS: Readonly<Record<FloatOpcode, string>> = { fadd: '+', fsub: '-', fmul: '*', fdiv: '/', frem: '%' };

const COMPARISONS: Readonly<Record<FloatPredicate, (a: Atom, b: Atom) => string>> = {
  false: () => 'false',
  true: () => 'true',
  oeq: (a, b) => `${a} === ${b}`,
  ogt: (a, b) => `${a} > ${b}`,
  oge: (a, b) => `${a} >= ${b}`,
  olt: (a, b) => `${a} < ${b}`,
  ole: (a, b) => `${a} <= ${b}`,
  one: (a, b) => `${a} < ${b} || ${a} > ${b}`,
  ord: (a, b) => `${a} === ${a} && ${b} === ${b}`,
  uno: (a, b) => `${a} !== ${a} || ${b} !== ${b}`,
  ueq: (a, b) => `!(${a} < ${b} || ${a} > ${b})`,
  ugt: (a, b) => `!(${a} <= ${b})`,
  uge: (a, b) => `!(${a} < ${b})`,
  ult: (a, b) => `!(${a} >= ${b})`,
  ule: (a, b) => `!(${a} > ${b})`,
  une: (a, b) => `${a} !== ${b}`,
};

const ROUNDINGS = { float: Math.fround, half: roundToHalf, bfloat: roundToBfloat };

export function isFloatOpcode(opcode: BinaryOpcode): opcode is FloatOpcode {
  return opcode in SYMBOLS;
}

/** The value of an expression, rounded to the type. */
export function rounded(code: Code, type: Type, text: string, taint: Atom): Scalar {
  const round = ROUNDINGS[formatOf(type) as keyof typeof ROUNDINGS];
  return { type, parts: [code.define('d', round ? code.call(round, text) : text)], taint };
}

export function floatConstant(type: Type, value: number): Scalar {
  return { type, parts: [literal(ROUNDINGS[formatOf(type) as keyof typeof ROUNDINGS]?.(value) ?? value)], taint: '0' };
}

export function floatBinary(code: Code, opcode: FloatOpcode, a: Scalar, b: Scalar, flushes = false): Scalar {
  const taint = code.join(a.taint, b.taint);
  if (!flushes || formatOf(a.type) !== 'float')
    return rounded(code, a.type, `${a.parts[0]} ${SYMBOLS[opcode]} ${b.parts[0]}`, taint);
  const [x, y] = [a, b].map(({ parts }) => code.call(flushFloat, parts[0]));
  const result = code.call(flushFloat, code.call(Math.fround, `${x} ${SYMBOLS[opcode]} ${y}`));
  return { type: a.type, parts: [code.define('d', result)], taint };
}

export function floatNegation(code: Code, a: Scalar): Scalar {
  return { ...a, parts: [code.define('d', `-${a.parts[0]}`)] };
}

export function floatComparison(code: Code, predicate: FloatPredicate, a: Scalar, b: Scalar): Scalar {
  const result = code.define('i', `${COMPARISONS[predicate](a.parts[0], b.parts[0])} ? 1 : 0`);
  return { type: a.type.types.i1, parts: [result], taint: code.join(a.taint, b.taint) };
}
