/** Integer arithmetic and comparisons, on words and on pairs of words. */
import { computeBinary, computeComparison, type Flagged } from '@gpuir/ir-analysis';
import type { BinaryOpcode, IntegerPredicate, IntegerType } from '@gpuir/ir-core';
import { divide, highOfDivision, multiplyHigh } from '../numbers/word-pairs.js';
import { computeExactly } from './bits.js';
import type { Atom, Code } from './code.js';
import { constantOf, formOf, numberOf, type Scalar, signedWord, wrapWord } from './scalars.js';

export type IntegerOpcode = Exclude<BinaryOpcode, `f${string}`>;

export interface IntegerRules {
  /** The instruction's flags, if breaking them makes poison. */
  readonly flags?: Flagged;
  /** Whether division by zero gives all ones, rather than ending the group. */
  readonly definesDivision: boolean;
}

const SYMBOLS = { add: '+', sub: '-', mul: '*', and: '&', or: '|', xor: '^' } as const;
const RELATIONS = { eq: '===', ne: '!==', gt: '>', ge: '>=', lt: '<', le: '<=' } as const;

const isDivision = (opcode: IntegerOpcode): boolean => /div|rem/.test(opcode);
const isShift = (opcode: IntegerOpcode): boolean => opcode.includes('sh');

export function integerBinary(code: Code, opcode: IntegerOpcode, a: Scalar, b: Scalar, rules: IntegerRules): Scalar {
  const type = a.type as IntegerType;
  const form = formOf(type);
  const isZero = `${numberOf(b, false)} === 0`;
  const mayFail = isDivision(opcode) && !(constantOf(b)! > 0 && constantOf(b)! < 2 ** (type.bits - 1));
  if (mayFail && !rules.definesDivision) checkDivision(code, opcode, a, b);
  if (form === 'big') return computeExactly(code, ([x, y]) => computeBinary(opcode, type, x, y), [type], [a, b])[0];
  let parts = form === 'word' ? [wordBinary(code, opcode, a, b, type.bits)] : pairBinary(code, opcode, a, b, type.bits);
  if (mayFail && rules.definesDivision)
    parts = parts.map((part, i) => code.define('i', wrapWord(`${isZero} ? -1 : ${part}`, type.bits - 32 * i)));
  const isSignExtended = opcode === 'ashr' && type.bits === 64 && constantOf(b)! >= 32;
  const result = { type, parts, taint: '0', isSignExtended };
  if (!code.program.hasChecks) return result;
  const poison = rules.flags && poisonCondition(opcode, a, b, result, rules.flags);
  const own = poison ? code.define('i', `${poison} ? ${-code.site} : 0`) : '0';
  return { ...result, taint: code.join(operandTaint(code, opcode, a, b), own) };
}

function checkDivision(code: Code, opcode: IntegerOpcode, a: Scalar, b: Scalar): void {
  const { bits } = a.type as IntegerType;
  // A divisor that was never written is reported where its result is used.
  code.stop('divides by zero', `${numberOf(b, false)} === 0 && ${b.taint} <= 0`);
  if (!opcode.startsWith('s') || bits > 64) return;
  const isLeast = `${numberOf(a, true)} === ${-(2 ** (bits - 1))}${bits > 32 ? ` && ${a.parts[0]} === 0` : ''}`;
  code.stop('divides the least integer by -1', `${numberOf(b, true)} === -1 && ${isLeast}`);
}

/** A written operand can settle `and`, `or` and `mul`, whatever the other holds. */
function operandTaint(code: Code, opcode: IntegerOpcode, a: Scalar, b: Scalar): Atom {
  const taint = code.join(a.taint, b.taint);
  const { bits } = a.type as IntegerType;
  if (taint === '0' || bits > 32 || !['and', 'or', 'mul'].includes(opcode)) return taint;
  const settling = opcode === 'or' ? (2 ** bits - 1) | 0 : 0;
  const settles = [a, b].map((each) => `(${each.taint} === 0 && ${each.parts[0]} === ${settling})`);
  return code.define('i', `${taint} === 0 || ${settles.join(' || ')} ? 0 : ${taint}`);
}

function poisonCondition(opcode: IntegerOpcode, a: Scalar, b: Scalar, result: Scalar, flags: Flagged): string {
  const { bits } = a.type as IntegerType;
  if (isShift(opcode)) return constantOf(b)! < bits ? '' : `${numberOf(b, false)} >= ${bits}`;
  if (bits > 32 || (opcode !== 'add' && opcode !== 'sub' && opcode !== 'mul')) return '';
  const overflows = (isSigned: boolean): string =>
    `${numberOf(a, isSigned)} ${SYMBOLS[opcode]} ${numberOf(b, isSigned)} !== ${numberOf(result, isSigned)}`;
  return [flags.hasFlag('nsw') && overflows(true), flags.hasFlag('nuw') && overflows(false)]
    .filter(Boolean)
    .join(' || ');
}

function wordBinary(code: Code, opcode: IntegerOpcode, a: Scalar, b: Scalar, bits: number): Atom {
  const [[x], [y]] = [a.parts, b.parts];
  const wrapped = (text: string): Atom => code.define('i', wrapWord(text, bits));
  switch (opcode) {
    case 'and':
    case 'or':
    case 'xor':
      return bitwise(code, opcode, x, y);
    case 'add':
    case 'sub':
      return wrapped(`${x} ${SYMBOLS[opcode]} ${y}`);
    case 'mul':
      return wrapped(`imul(${x}, ${y})`);
    case 'shl':
      return wrapped(`${x} << ${y}`);
    case 'lshr':
      return wrapped(`${x} >>> ${y}`);
    case 'ashr':
      return wrapped(`${signedWord(x, bits)} >> ${y}`);
    default: {
      const isSigned = opcode.startsWith('s');
      return wrapped(`${numberOf(a, isSigned)} ${opcode.endsWith('div') ? '/' : '%'} ${numberOf(b, isSigned)}`);
    }
  }
}

/** Folding these lets a mask say that a high word is zero, which makes an index cheap. */
function bitwise(code: Code, opcode: 'and' | 'or' | 'xor', x: Atom, y: Atom): Atom {
  const identity = opcode === 'and' ? '(-1)' : '0';
  if (x === identity || y === identity) return x === identity ? y : x;
  if (opcode === 'and' && (x === '0' || y === '0')) return '0';
  return code.define('i', `${x} ${SYMBOLS[opcode]} ${y}`);
}

function pairBinary(code: Code, opcode: IntegerOpcode, a: Scalar, b: Scalar, bits: number): Atom[] {
  const [[x, xHigh], [y, yHigh]] = [a.parts, b.parts];
  const word = (text: string): Atom => code.define('i', wrapWord(text, 32));
  const high = (text: string): Atom =>
    /^\w+$/.test(text) && bits === 64 ? text : code.define('i', wrapWord(text, bits - 32));
  switch (opcode) {
    case 'and':
    case 'or':
    case 'xor':
      return [bitwise(code, opcode, x, y), bitwise(code, opcode, xHigh, yHigh)];
    case 'add': {
      const low = word(`${x} + ${y}`);
      return [low, high(`${xHigh} + ${yHigh} + (${low} >>> 0 < ${x} >>> 0 ? 1 : 0)`)];
    }
    case 'sub':
      return [word(`${x} - ${y}`), high(`${xHigh} - ${yHigh} - (${x} >>> 0 < ${y} >>> 0 ? 1 : 0)`)];
    case 'mul':
      return [
        word(`imul(${x}, ${y})`),
        high(`${code.call(multiplyHigh, x, y)} + imul(${x}, ${yHigh}) + imul(${xHigh}, ${y})`),
      ];
    case 'shl':
    case 'lshr':
    case 'ashr': {
      const top = opcode === 'ashr' ? signedWord(xHigh, bits - 32) : xHigh;
      const count = constantOf(b) === undefined ? undefined : constantOf(b)! & 63;
      const [short, long] = shiftedWords(opcode, x, top, count === undefined ? `(${y} & 31)` : `${count & 31}`);
      const [low, rest] = [0, 1].map((i) =>
        count === undefined ? `${y} & 32 ? ${long[i]} : ${short[i]}` : count < 32 ? short[i] : long[i],
      );
      return [/^\w+$/.test(low) ? low : word(low), high(rest)];
    }
    default: {
      const isSigned = opcode.startsWith('s');
      const [top, byTop] = [xHigh, yHigh].map((each) => (isSigned ? signedWord(each, bits - 32) : each));
      const call = code.call(divide, x, top, y, byTop, isSigned, opcode.endsWith('rem'));
      const low = code.evaluate('i', `(${y} | ${yHigh}) === 0 ? 0 : ${call}`);
      return [low, high(code.call(highOfDivision))];
    }
  }
}

/** The two words of a shift by `count`, and of one by `count + 32`. */
function shiftedWords(opcode: IntegerOpcode, low: Atom, high: string, count: string): [string[], string[]] {
  // Shifting twice keeps a count of zero from wrapping to 32.
  const carried = (atom: string, way: string): string => `${atom} ${way} 1 ${way} (31 - ${count})`;
  if (opcode === 'shl')
    return [
      [`${low} << ${count}`, `${high} << ${count} | ${carried(low, '>>>')}`],
      ['0', `${low} << ${count}`],
    ];
  const moved = `${high} ${opcode === 'ashr' ? '>>' : '>>>'} ${count}`;
  return [
    [`${low} >>> ${count} | ${carried(high, '<<')}`, moved],
    [moved, opcode === 'ashr' ? `${high} >> 31` : '0'],
  ];
}

export function integerComparison(code: Code, predicate: IntegerPredicate, a: Scalar, b: Scalar): Scalar {
  const { i1 } = a.type.types;
  const form = formOf(a.type);
  if (form === 'big')
    return computeExactly(code, ([x, y]) => computeComparison(predicate, a.type as IntegerType, x, y), [i1], [a, b])[0];
  const relation = RELATIONS[predicate.slice(-2) as keyof typeof RELATIONS];
  const [[x, xHigh], [y, yHigh]] = [a.parts, b.parts];
  const isSigned = predicate.startsWith('s');
  let text: string;
  if (predicate.length === 2) {
    text = a.parts.map((part, i) => `${part} ${relation} ${b.parts[i]}`).join(predicate === 'eq' ? ' && ' : ' || ');
  } else if (form === 'word') {
    text = `${numberOf(a, isSigned)} ${relation} ${numberOf(b, isSigned)}`;
  } else if (form === 'pointer') {
    text = `(${xHigh} === ${yHigh} ? ${x} ${relation} ${y} : ${xHigh} ${relation} ${yHigh})`;
  } else {
    const top = (atom: Atom): string =>
      isSigned ? signedWord(atom, (a.type as IntegerType).bits - 32) : `${atom} >>> 0`;
    text = `(${xHigh} === ${yHigh} ? ${x} >>> 0 ${relation} ${y} >>> 0 : ${top(xHigh)} ${relation} ${top(yHigh)})`;
  }
  return { type: i1, parts: [code.define('i', `${text} ? 1 : 0`)], taint: code.join(a.taint, b.taint) };
}
