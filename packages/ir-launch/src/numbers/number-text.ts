/** The numbers that JSON cannot hold, which a launch file writes as strings. */

const NAMED: Readonly<Record<string, number>> = { nan: NaN, inf: Infinity, infinity: Infinity };

/** A whole number is exact at any size. Undefined if the text is not a number. */
export function parseNumber(text: string): number | bigint | undefined {
  const [, sign, rest] = /^([+-]?)(.*)$/s.exec(text.trim().toLowerCase())!;
  let value: number | bigint;
  if (Object.hasOwn(NAMED, rest)) value = NAMED[rest];
  else if (/^(0x[\da-f]+|0*[1-9]\d*)$/.test(rest)) value = BigInt(rest);
  else if (/^(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/.test(rest)) value = Number(rest);
  else return undefined;
  return sign === '-' ? -value : value;
}

/** Whether it is a whole number that has that many bits, as either a signed or an unsigned one. */
export function fitsInteger(value: number | bigint, bits: number): boolean {
  return (typeof value === 'bigint' || Number.isInteger(value)) && value >= -(2 ** (bits - 1)) && value < 2 ** bits;
}
