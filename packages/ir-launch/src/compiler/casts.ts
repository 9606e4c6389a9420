/** Casts of one scalar, and the choice between two. */
import { computeCast, computeIntrinsic, type NumberType } from '@gpuir/ir-analysis';
import type { CastOpcode, Type } from '@gpuir/ir-core';
import { highOfNumber, toStickyNumber } from '../numbers/word-pairs.js';
import { computeExactly, reinterpret } from './bits.js';
import type { Atom, Code } from './code.js';
import { rounded } from './floats.js';
import { bitsOf, formOf, numberOf, PART_KINDS, type Scalar, signedWord, wrapWord } from './scalars.js';

export function cast(code: Code, opcode: CastOpcode, value: Scalar, type: Type): Scalar {
  if (value.type === type || (formOf(type) === 'pointer' && formOf(value.type) === 'pointer'))
    return { ...value, type };
  const isBig = formOf(type) === 'big' || formOf(value.type) === 'big';
  if (isBig && !/^(trunc|zext|bitcast|ptrto|inttoptr)/.test(opcode)) {
    const [from, to] = [value.type as NumberType, type as NumberType];
    return computeExactly(code, ([bits]) => computeCast(opcode, from, to, bits), [type], [value])[0];
  }
  switch (opcode) {
    case 'sext':
      return signExtend(code, value, type);
    case 'fpext':
      return { ...value, type };
    case 'fptrunc':
      return rounded(code, type, value.parts[0], value.taint);
    case 'sitofp':
    case 'uitofp':
      return integerToFloat(code, value, type, opcode === 'sitofp');
    case 'fptosi':
    case 'fptoui':
      return saturate(code, value, type, opcode === 'fptosi');
    default:
      return reinterpret(code, [value], type)[0];
  }
}

function signExtend(code: Code, { type: from, parts, taint }: Scalar, type: Type): Scalar {
  const [bits, wider] = [bitsOf(from), bitsOf(type)];
  const word = (text: string, width: number): Atom => code.define('i', wrapWord(text, width));
  if (bits > 32) return { type, parts: [parts[0], word(signedWord(parts[1], bits - 32), wider - 32)], taint };
  const low = bits === 32 ? parts[0] : word(signedWord(parts[0], bits), wider);
  if (wider <= 32) return { type, parts: [low], taint };
  return { type, parts: [low, word(`${low} >> 31`, wider - 32)], taint, isSignExtended: true };
}

function integerToFloat(code: Code, value: Scalar, type: Type, isSigned: boolean): Scalar {
  const bits = bitsOf(value.type);
  if (bits <= 53 || bitsOf(type) === 64) return rounded(code, type, numberOf(value, isSigned), value.taint);
  const [low, high] = value.parts;
  const sticky = code.call(toStickyNumber, low, isSigned ? signedWord(high, bits - 32) : high, isSigned);
  return rounded(code, type, sticky, value.taint);
}

/** LLVM makes poison of a float that does not fit. Every GPU gives the nearest integer that does, and so do we. */
export function saturate(code: Code, value: Scalar, type: Type, isSigned: boolean): Scalar {
  const [bits, [x], { taint }] = [bitsOf(type), value.parts, value];
  if (bits > 64) {
    const [name, from] = [isSigned ? 'fptosi.sat' : 'fptoui.sat', value.type as NumberType];
    return computeExactly(code, (all) => computeIntrinsic(name, from, all, type as NumberType), [type], [value])[0];
  }
  const [least, limit] = isSigned ? [-(2 ** (bits - 1)), 2 ** (bits - 1)] : [0, 2 ** bits];
  const choose = (most: number, fewest: number, inside: string, width: number): Atom =>
    code.define('i', wrapWord(`${x} >= ${limit} ? ${most} : ${x} <= ${least} ? ${fewest} : ${inside}`, width));
  if (bits <= 32) return { type, parts: [choose(limit - 1, least, x, bits)], taint };
  const high = choose(limit / 2 ** 32 - 1, least / 2 ** 32, code.call(highOfNumber, `Math.trunc(${x})`), bits - 32);
  return { type, parts: [choose(-1, 0, x, 32), high], taint };
}

/** The same number in another type. */
export function convert(code: Code, value: Scalar, type: Type, isSigned: boolean): Scalar {
  const isWider = bitsOf(type) > bitsOf(value.type);
  let opcode: CastOpcode;
  if (value.type.kind === 'float') opcode = type.kind === 'float' ? 'fptrunc' : isSigned ? 'fptosi' : 'fptoui';
  else if (type.kind === 'float') opcode = isSigned ? 'sitofp' : 'uitofp';
  else opcode = isSigned && isWider && value.type.kind === 'integer' ? 'sext' : 'zext';
  return cast(code, opcode, value, type);
}

/** Only the chosen value's taint counts. */
export function select(code: Code, condition: Scalar, ifTrue: Scalar, ifFalse: Scalar): Scalar {
  const [chooser] = condition.parts;
  if (chooser === '0' || chooser === '1') return chooser === '1' ? ifTrue : ifFalse;
  const kinds = [...PART_KINDS[formOf(ifTrue.type)], 'i' as const];
  const others = [...ifFalse.parts, ifFalse.taint];
  const parts = [...ifTrue.parts, ifTrue.taint].map((atom, i) =>
    atom === others[i] ? atom : code.define(kinds[i], `${chooser} !== 0 ? ${atom} : ${others[i]}`),
  );
  const taint = code.join(condition.taint, parts.pop()!);
  return { type: ifTrue.type, parts, taint, isSignExtended: ifTrue.isSignExtended && ifFalse.isSignExtended };
}
