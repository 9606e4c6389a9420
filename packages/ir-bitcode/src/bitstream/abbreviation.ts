/** Abbreviations, as a writer declares them: the shape of a record, and how many bits each field takes. */
import type { Fields } from './fields.js';
import { CHAR6, Encoding } from './format.js';

export interface Operand {
  readonly encoding: number;
  /** A literal's value, or a width. */
  readonly value: number;
}

export const literal = (value: number): Operand => ({ encoding: Encoding.Literal, value });
export const fixed = (width: number): Operand => ({ encoding: Encoding.Fixed, value: width });
export const vbr = (width: number): Operand => ({ encoding: Encoding.Vbr, value: width });
export const char6: Operand = { encoding: Encoding.Char6, value: 6 };
/** The rest of the fields, each stored as the operand after this one says. */
export const array: Operand = { encoding: Encoding.Array, value: 0 };
export const blob: Operand = { encoding: Encoding.Blob, value: 0 };

/** By byte: its six-bit code, or -1. */
export const CHAR6_CODES: Int8Array = Int8Array.from({ length: 256 }, (_, i) => CHAR6.indexOf(String.fromCharCode(i)));

/** How many bits hold every number up to `largest`. */
export function widthOf(largest: number): number {
  return 32 - Math.clz32(largest);
}

export class Abbreviation {
  readonly code: Operand;
  /** The fields before any array or blob. */
  readonly scalars: readonly Operand[];
  readonly element: Operand | undefined;

  /** The first operand is for the record's code. */
  constructor(
    readonly id: number,
    operands: readonly Operand[],
  ) {
    this.code = operands[0];
    this.element = operands.includes(array) ? operands.at(-1) : undefined;
    this.scalars = operands.slice(1, this.element ? -2 : operands.includes(blob) ? -1 : undefined);
  }

  /** Whether it can store these fields without loss. */
  fits({ low, high, length }: Fields): boolean {
    const { scalars, element } = this;
    if (length < scalars.length || (length > scalars.length && element === undefined)) return false;
    for (let i = 0; i < length; i++) {
      const { encoding, value } = i < scalars.length ? scalars[i] : element!;
      if (encoding === Encoding.Vbr) continue;
      if (high[i] !== 0) return false;
      if (encoding === Encoding.Fixed ? widthOf(low[i]) > value : !isAllowed(encoding, value, low[i])) return false;
    }
    return true;
  }
}

function isAllowed(encoding: number, value: number, field: number): boolean {
  return encoding === Encoding.Literal ? field === value : CHAR6_CODES[field] >= 0;
}
