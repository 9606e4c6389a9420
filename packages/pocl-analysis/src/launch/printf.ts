/** A kernel's `printf`, with OpenCL's vector conversions such as `%v4hlf`. */
import type { HostMemory, HostPointer, HostValue } from '@gpuir/ir-analysis';

/** What a conversion needs next: an integer of that many bits, a double or a pointer. */
export type Wanted = 32 | 64 | 'float' | 'pointer';

const CONVERSION = /%([-+ #0]*)(\d+|\*)?(?:\.(\d*|\*))?(?:v(\d+))?(hh|hl|h|ll|l|z|j|t|L)?([diouxXfFeEgGaAcsp%])/g;
const RADIXES: Readonly<Record<string, number>> = { o: 8, x: 16, p: 16 };
const WIDEST = 4096;

function exponential(x: number, precision: number): string {
  return x.toExponential(Math.min(precision, 100)).replace(/e([+-])(\d)$/, 'e$10$2');
}

/** JavaScript rounds a tie up, and C to even. */
function fixed(x: number, precision: number): string {
  if (x >= 1e21) return `${BigInt(x)}${precision > 0 ? '.' : ''}${'0'.repeat(precision)}`;
  const exact = x.toFixed(100);
  const end = exact.indexOf('.') + precision + 1;
  const kept = exact.slice(0, end).replace(/\.$/, '');
  return /^50*$/.test(exact.slice(end)) && /[02468]$/.test(kept) ? kept : x.toFixed(Math.min(precision, 100));
}

function floatText(x: number, kind: string, precision: number | undefined, keepsZeros: boolean): string {
  if (!Number.isFinite(x)) return x === Infinity ? 'inf' : 'nan';
  if (kind === 'f') return fixed(x, precision ?? 6);
  if (kind === 'e') return exponential(x, precision ?? 6);
  if (kind === 'a') {
    const exponent = x === 0 ? 0 : Math.floor(Math.log2(x));
    return `0x${(x / 2 ** exponent).toString(16)}p${exponent < 0 ? '' : '+'}${exponent}`;
  }
  const digits = Math.max(precision ?? 6, 1);
  const exponent = Number(exponential(x, digits - 1).split('e')[1]);
  const text = exponent < -4 || exponent >= digits ? exponential(x, digits - 1) : fixed(x, digits - 1 - exponent);
  return keepsZeros || !text.includes('.') ? text : text.replace(/\.?0*(?=e|$)/, '');
}

/** `next` gives the arguments in turn, and undefined when none is left. */
export function printFormatted(
  memory: HostMemory,
  format: HostPointer,
  next: (wanted: Wanted) => HostValue | undefined,
): void {
  const number = (wanted: Wanted): number | bigint => {
    const value = next(wanted) ?? 0;
    return typeof value === 'object'
      ? (BigInt(value.allocation) << 40n) + BigInt(value.offset)
      : typeof value === 'bigint'
        ? value
        : Number(value);
  };
  const countOf = (text: string | undefined): number | undefined =>
    text === undefined
      ? undefined
      : Math.max(-WIDEST, Math.min(WIDEST, text === '*' ? Number(number(32)) | 0 : Number(text)));

  const convert = (_: string, flags: string, ...parts: (string | undefined)[]): string => {
    const [width = 0, precision] = parts.slice(0, 2).map(countOf);
    const [lanes = '1', length = '', letter = ''] = parts.slice(2);
    const kind = letter.toLowerCase();
    if (kind === '%') return '%';
    const one = (): string => {
      let sign = '';
      let text: string;
      const signOf = (isNegative: boolean): string =>
        isNegative ? '-' : flags.includes('+') ? '+' : flags.includes(' ') ? ' ' : '';
      if (kind === 's') {
        const pointer = next('pointer');
        text =
          typeof pointer === 'object' && pointer.allocation !== 0
            ? memory.readText(pointer).slice(0, precision)
            : '(null)';
      } else if (kind === 'c') {
        text = String.fromCharCode(Number(number(32)) & 0xff);
      } else if ('fega'.includes(kind)) {
        const x = Number(number('float'));
        [sign, text] = [
          signOf(x < 0 || Object.is(x, -0)),
          floatText(Math.abs(x), kind, precision, flags.includes('#')),
        ];
      } else {
        const bits = kind === 'p' || /^(l+|[zjt])$/.test(length) ? 64 : length === 'hh' ? 8 : length === 'h' ? 16 : 32;
        const given = number(kind === 'p' ? 'pointer' : bits === 64 ? 64 : 32);
        const whole = typeof given === 'bigint' ? given : BigInt(Number.isFinite(given) ? Math.trunc(given) : 0);
        const value = ('di'.includes(kind) ? BigInt.asIntN : BigInt.asUintN)(bits, whole);
        text = (value < 0n ? -value : value).toString(RADIXES[kind] ?? 10).padStart(precision ?? 1, '0');
        if ('di'.includes(kind)) sign = signOf(value < 0n);
        else if (kind === 'p' || (flags.includes('#') && value !== 0n))
          sign = kind === 'o' ? '0' : kind === 'u' ? '' : '0x';
      }
      if (letter !== kind) [sign, text] = [sign.toUpperCase(), text.toUpperCase()];
      if (flags.includes('-') || width < 0) return (sign + text).padEnd(Math.abs(width));
      return flags.includes('0') && /\d/.test(text)
        ? sign + text.padStart(width - sign.length, '0')
        : (sign + text).padStart(width);
    };
    return Array.from({ length: Math.min(Number(lanes), 16) }, one).join(',');
  };
  memory.print(memory.readText(format).replace(CONVERSION, convert));
}

/** C's, whose arguments are the call's own. */
export function printArguments(memory: HostMemory, format: HostPointer, ...rest: HostValue[]): number {
  printFormatted(memory, format, () => rest.shift());
  return 0;
}

/** CUDA's `vprintf`, whose arguments are in memory, each aligned to its size. */
export function printFromMemory(memory: HostMemory, format: HostPointer, list: HostPointer): number {
  let offset = 0;
  printFormatted(memory, format, (wanted) => {
    const size = wanted === 32 ? 4 : 8;
    const at = Math.ceil(offset / size) * size;
    offset = at + size;
    if (wanted === 'pointer') return memory.readPointer(list, at);
    if (wanted !== 64) return memory.read(wanted === 32 ? 'i32' : 'f64', list, at);
    return (BigInt(memory.read('i32', list, at + 4)) << 32n) + BigInt(memory.read('u32', list, at));
  });
  return 0;
}
