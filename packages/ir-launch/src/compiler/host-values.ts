/** Passes scalars to a target's JavaScript functions, and takes their results. */
import type { HostValue } from '@gpuir/ir-analysis';
import type { Type } from '@gpuir/ir-core';
import { bigIntOf, fromBigInt } from './bits.js';
import type { Atom, Code } from './code.js';
import { rounded } from './floats.js';
import { bitsOf, formOf, numberOf, type Scalar, wrapWord } from './scalars.js';

function toInteger(value: HostValue): bigint {
  if (typeof value === 'bigint') return value;
  return Number.isFinite(Number(value)) ? BigInt(Math.trunc(Number(value))) : 0n;
}

function toWord(value: HostValue): number {
  return typeof value === 'bigint' ? Number(BigInt.asIntN(32, value)) : Number(value);
}

/** An expression for the scalar's `HostValue`. */
export function toHost(code: Code, scalar: Scalar, isSigned = false): string {
  const { type, parts } = scalar;
  switch (formOf(type)) {
    case 'float':
      return parts[0];
    case 'word':
      return numberOf(scalar, isSigned && bitsOf(type) > 1);
    case 'pointer':
      return `{ allocation: ${parts[1]}, offset: ${parts[0]} }`;
    default:
      return isSigned ? `BigInt.asIntN(${bitsOf(type)}, ${bigIntOf(code, scalar)})` : bigIntOf(code, scalar);
  }
}

/** The scalar for an expression that gives a `HostValue` and has no effects. */
export function fromHost(code: Code, type: Type, text: string, taint: Atom): Scalar {
  switch (formOf(type)) {
    case 'float':
      return rounded(code, type, text, taint);
    case 'word':
      return { type, parts: [code.define('i', wrapWord(code.call(toWord, text), bitsOf(type)))], taint };
    case 'pointer': {
      const pointer = code.define('o', text);
      return { type, parts: [code.define('d', `${pointer}.offset`), code.define('i', `${pointer}.allocation`)], taint };
    }
    default:
      return fromBigInt(code, type, code.call(toInteger, text), taint);
  }
}
