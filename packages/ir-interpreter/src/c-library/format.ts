/** Formats as `printf` does. Text is a byte string. */
import { floatToNumber } from '@gpuir/ir-core';
import { undefinedBehavior, unsupported } from '../machine/execution-error.js';
import type { LibraryCall } from './library-call.js';

const CONVERSION = /%([-+ #0]*)(\*|\d*)(?:\.(\*|\d*))?(hh|h|ll|l|j|z|t|L|)(.?)/gs;
const WIDTHS: Readonly<Record<string, number>> = { hh: 8, h: 16, '': 32 };
const RADIXES: Readonly<Record<string, number>> = { d: 10, i: 10, u: 10, o: 8, x: 16, X: 16 };

/** A converted argument. Zeros that pad it go between its parts. */
interface Field {
  readonly prefix: string;
  readonly body: string;
  readonly takesZeros: boolean;
}

/** The format is argument `index`, and what it converts follows it. */
export function format(call: LibraryCall, index: number): string {
  let next = index + 1;
  const count = (text: string): number =>
    text === '*' ? Number(BigInt.asIntN(32, call.integer(next++))) : Number(text);
  return call
    .string(index)
    .replace(
      CONVERSION,
      (_, flags: string, widthText: string, precisionText: string | undefined, size: string, letter: string) => {
        if (letter === '%') return letter;
        const width = count(widthText);
        const given = precisionText === undefined ? -1 : count(precisionText);
        call.thread.spend(Math.abs(width) + Math.max(given, 0));
        const { prefix, body, takesZeros } = convert(call, next++, flags, given < 0 ? undefined : given, size, letter);
        if (flags.includes('-') || width < 0) return (prefix + body).padEnd(Math.abs(width));
        return flags.includes('0') && takesZeros
          ? prefix + body.padStart(width - prefix.length, '0')
          : (prefix + body).padStart(width);
      },
    );
}

function convert(
  call: LibraryCall,
  index: number,
  flags: string,
  precision: number | undefined,
  size: string,
  letter: string,
): Field {
  const text = (body: string): Field => ({ prefix: '', body, takesZeros: false });
  const signOf = (isNegative: boolean): string =>
    isNegative ? '-' : flags.includes('+') ? '+' : flags.includes(' ') ? ' ' : '';
  const inCase = (digits: string): string => (letter === letter.toUpperCase() ? digits.toUpperCase() : digits);
  if (letter === 's') return text(call.string(index, precision));
  if (!/^[diuoxXcpfFeEgG]$/.test(letter)) unsupported(`the conversion '%${letter}' cannot be run`);
  const [bits, type] = [call.integer(index), call.typeOf(index)];
  if (letter === 'c') return text(String.fromCharCode(Number(bits & 0xffn)));
  if (letter === 'p') return text(bits === 0n ? '(nil)' : `0x${bits.toString(16)}`);
  if (letter in RADIXES) {
    const isSigned = 'di'.includes(letter);
    const value = (isSigned ? BigInt.asIntN : BigInt.asUintN)(
      WIDTHS[size] ?? call.machine.layout.bitSizeOf(type),
      bits,
    );
    const digits = value === 0n ? '' : (value < 0n ? -value : value).toString(RADIXES[letter]);
    const body = digits.padStart(
      Math.max(precision ?? 1, flags.includes('#') && letter === 'o' ? digits.length + 1 : 0),
      '0',
    );
    const prefix = isSigned
      ? signOf(value < 0n)
      : flags.includes('#') && RADIXES[letter] === 16 && value !== 0n
        ? `0${letter}`
        : '';
    return { prefix, body: inCase(body), takesZeros: precision === undefined };
  }
  if (type.kind !== 'float') undefinedBehavior(`'%${letter}' is given ${type}`);
  const value = Math.abs(floatToNumber(type.format, bits));
  const prefix = signOf(bits >> BigInt(type.bits - 1) === 1n);
  if (!Number.isFinite(value)) return { prefix, body: inCase(Number.isNaN(value) ? 'nan' : 'inf'), takesZeros: false };
  return {
    prefix,
    body: inCase(decimalOf(value, letter.toLowerCase(), precision ?? 6, flags.includes('#'))),
    takesZeros: true,
  };
}

/** `value * 10^places`, to the nearest integer with ties to even. `toFixed` takes ties away from zero, and stops at 1e21. */
function scaled(value: number, places: number): bigint {
  let denominator = 10n ** BigInt(Math.max(-places, 0));
  for (; !Number.isInteger(value); value *= 2) denominator *= 2n;
  const numerator = BigInt(value) * 10n ** BigInt(Math.max(places, 0));
  const [quotient, twiceRest] = [numerator / denominator, (numerator % denominator) * 2n];
  return twiceRest > denominator || (twiceRest === denominator && quotient % 2n === 1n) ? quotient + 1n : quotient;
}

function decimalOf(value: number, letter: string, precision: number, keepsPoint: boolean): string {
  const withPoint = (digits: bigint, places: number): string => {
    const text = String(digits).padStart(places + 1, '0');
    const number = `${text.slice(0, text.length - places)}.${text.slice(text.length - places)}`;
    return keepsPoint ? number : number.replace(letter === 'g' ? /\.?0*$/ : /\.$/, '');
  };
  if (letter === 'f') return withPoint(scaled(value, precision), precision);
  const places = letter === 'g' ? Math.max(precision - 1, 0) : precision;
  let exponent = Number(value.toExponential(30).split('e')[1]);
  if (String(scaled(value, places - exponent)).length > places + 1) exponent++;
  const digits = scaled(value, places - exponent);
  if (letter === 'g' && exponent >= -4 && exponent <= places) return withPoint(digits, places - exponent);
  return `${withPoint(digits, places)}e${exponent < 0 ? '-' : '+'}${String(Math.abs(exponent)).padStart(2, '0')}`;
}
