/** Writes values for people: `7`, `1.5`, `undef`, `@table+4`, `{ 1, <2, 3> }`. */
import { floatFromNumber, type FloatType, type GlobalValue, memberTypeOf, printName, type Type } from '@gpuir/ir-core';
import { allOnes, type Datum, isAnyNan, isList, isNan, type Lane, Pointer } from './datum.js';
import { decimalOf, exactValueOf, floatFromDecimal } from './decimals.js';

const BRACKETS: Partial<Record<Type['kind'], readonly [string, string]>> = {
  struct: ['{ ', ' }'],
  array: ['[', ']'],
  vector: ['<', '>'],
};

/** Enough to tell any two `fp128` apart. */
const MOST_DIGITS = 36;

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
function showFloat(bits: bigint, type: FloatType): string {
  const { format } = type;
  if (format === 'ppc_fp128') return `0x${bits.toString(16)}`;
  if (isNan(bits, type)) return bits === floatFromNumber(format, NaN) ? 'nan' : `nan(0x${bits.toString(16)})`;
  const sign = bits >> BigInt(type.bits - 1) === 1n ? '-' : '';
  const value = exactValueOf(type, bits);
  if (value === undefined) return `${sign}inf`;
  let text = '';
  for (let digits = 1; digits <= MOST_DIGITS && floatFromDecimal(type, sign + text) !== bits; digits++) {
    text = decimalOf(value, 'g', digits, false);
  }
  if (type.bits <= 64) text = String(Number(text));
  return sign + (/^\d+$/.test(text) ? `${text}.0` : text);
}
