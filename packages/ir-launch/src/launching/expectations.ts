/** Compares what a buffer holds with what the launch expects of it. */
import { counted } from '../checks/wording.js';
import { ELEMENT_TYPES, isFloatElement, type TypedArray, viewOf } from '../numbers/element-types.js';
import type { Buffer } from './inputs.js';

const MOST_SHOWN = 5;

/** A float's place among all those of its format, so that neighbours differ by one. */
function ordinalAt(view: DataView, at: number, bytes: number): bigint {
  const bits = BigInt(ELEMENT_TYPES[bytes === 2 ? 'i16' : bytes === 4 ? 'i32' : 'i64'].read(view, at));
  return bits < 0n ? -BigInt.asUintN(8 * bytes - 1, bits) : bits;
}

/** The fewest digits that name a `float`. */
function shortest(value: number | bigint): number | bigint {
  if (typeof value === 'bigint') return value;
  for (let digits = 1; digits < 9; digits++)
    if (Math.fround(Number(value.toPrecision(digits))) === value) return Number(value.toPrecision(digits));
  return Number(value.toPrecision(9));
}

/** Undefined if it holds what it should. Any NaN equals any other, and the two zeros are equal. */
export function differenceIn(buffer: Buffer, actual: TypedArray): { message: string; count: number } | undefined {
  const { name, type, expect, ulps = 0, epsilon = 0 } = buffer;
  if (expect === undefined) return undefined;
  const { bytes, read } = ELEMENT_TYPES[type];
  const [held, wanted] = [viewOf(actual), viewOf(expect)];
  const isWithin = (distance: number | bigint, limit: number): boolean => distance <= limit && -distance <= limit;
  const shown: string[] = [];
  let count = 0;
  for (let at = 0; at < actual.byteLength; at += bytes) {
    const [got, want] = [read(held, at), read(wanted, at)];
    if (got === want || Object.is(got, want)) continue;
    if (!isFloatElement(type)) {
      if (isWithin(BigInt(got) - BigInt(want), Math.max(ulps, epsilon))) continue;
    } else if (!Number.isNaN(got) && !Number.isNaN(want)) {
      if (
        isWithin(Number(got) - Number(want), epsilon) ||
        isWithin(ordinalAt(held, at, bytes) - ordinalAt(wanted, at, bytes), ulps)
      )
        continue;
    }
    const [left, right] = type === 'f32' ? [got, want].map(shortest) : [got, want];
    if (count++ < MOST_SHOWN) shown.push(`[${at / bytes}] is ${left}, not ${right}`);
  }
  if (count === 0) return undefined;
  const list = shown.join('; ') + (count > MOST_SHOWN ? '; ...' : '');
  return {
    message: `the buffer '${name}' differs from what is expected in ${count} of ${counted(actual.length, 'value')}: ${list}`,
    count,
  };
}
