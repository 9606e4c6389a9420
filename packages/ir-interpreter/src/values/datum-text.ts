/** Writes values for people: `7`, `1.5`, `undef`, `@table+4`, `{ 1, <2, 3> }`. */
import {
  floatFromNumber,
  floatToNumber,
  type FloatType,
  type GlobalValue,
  memberTypeOf,
  printName,
  type Type,
} from '@gpuir/ir-core';
import { allOnes, type Datum, isAnyNan, isList, type Lane, Pointer } from './datum.js';

const BRACKETS: Partial<Record<Type['kind'], readonly [string, string]>> = {
  struct: ['{ ', ' }'],
  array: ['[', ']'],
  vector: ['<', '>'],
};

/** The value without its type. */
export function showDatum(datum: Datum, type: Type): string {
  if (!isList(datum)) return showLane(datum, type);
  const [open, close] = BRACKETS[type.kind]!;
  return open + datum.map((member, index) => showDatum(member, memberTypeOf(type, index)!)).join(', ') + close;
}

/** As it is printed. A plain name is not worth numbering the module for. */
export function labelOfGlobal(global: GlobalValue): string {
  if (/^[A-Za-z_.$][\w.$]*$/.test(global.name)) return `@${global.name}`;
  return global.name === '' && global.isErased ? 'an unnamed global' : printName(global);
}

export function showPlace(label: string, offset: bigint | number): string {
  return offset < 0 ? `${label}${offset}` : `${label}+${offset}`;
}

function showLane(lane: Lane, type: Type): string {
  if (lane === 'poison') return lane;
  if (lane instanceof Pointer) return showPlace(lane.allocation.label, lane.offset);
  if (typeof lane !== 'bigint') {
    if (isAnyNan(lane, type)) return 'nan';
    if (!('bits' in type) || type.bits === 0 || lane.mask === allOnes(type.bits)) return 'undef';
    return `0x${(lane.bits & ~lane.mask).toString(16)} with undef in 0x${lane.mask.toString(16)}`;
  }
  if (type.kind === 'float') return showFloat(lane, type);
  if (type.kind === 'integer') return String(type.bits === 1 ? lane === 1n : BigInt.asIntN(type.bits, lane));
  return lane === 0n ? 'null' : `0x${lane.toString(16)}`;
}

/** The fewest digits that read back as the same bits. */
function showFloat(bits: bigint, { format }: FloatType): string {
  const value = floatToNumber(format, bits);
  if (Number.isNaN(value)) return bits === floatFromNumber(format, NaN) ? 'nan' : `nan(0x${bits.toString(16)})`;
  if (!Number.isFinite(value)) return value < 0 ? '-inf' : 'inf';
  if (Object.is(value, -0)) return '-0.0';
  let digits = 1;
  while (digits < 17 && floatFromNumber(format, Number(value.toPrecision(digits))) !== bits) digits++;
  const text = String(Number(value.toPrecision(digits)));
  return /^-?\d+$/.test(text) ? `${text}.0` : text;
}
