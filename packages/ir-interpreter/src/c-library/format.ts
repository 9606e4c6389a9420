/** Formats as `printf` does. Text is a byte string. */
import { undefinedBehavior, unsupported } from '../machine/execution-error.js';
import { decimalOf, exactValueOf } from '../values/decimals.js';
import { isNan } from '../values/datum.js';
import type { LibraryCall } from './library-call.js';

const CONVERSION = /%([-+ #0]*)(\*|\d*)(?:\.(\*|\d*))?(hh|h|ll|l|j|z|t|L|)(.?)/gs;
const WIDTHS: Readonly<Record<string, number>> = { hh: 8, h: 16, '': 32 };
const RADIXES: Readonly<Record<string, number>> = { d: 10, i: 10, u: 10, o: 8, x: 16, X: 16 };

const MOST_DIGITS = 2 ** 16;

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
        if (Math.max(Math.abs(width), given) > MOST_DIGITS) unsupported(`a field of over ${MOST_DIGITS} characters`);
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
  if (size === 'l' && (letter === 's' || letter === 'c')) unsupported(`the conversion '%l${letter}' cannot be run`);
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
  if (type.format === 'ppc_fp128') unsupported(`${type} cannot be printed`);
  const value = exactValueOf(type, bits);
  const prefix = signOf(bits >> BigInt(type.bits - 1) === 1n);
  if (value === undefined) return { prefix, body: inCase(isNan(bits, type) ? 'nan' : 'inf'), takesZeros: false };
  return {
    prefix,
    body: inCase(decimalOf(value, letter.toLowerCase(), precision ?? 6, flags.includes('#'))),
    takesZeros: true,
  };
}
