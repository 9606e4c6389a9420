/** Spells floating-point constants exactly as LLVM does: in decimal if that reads back the same, else in hex. */
import {
  biasOf,
  convertFloatBits,
  floatToNumber,
  infinityOf,
  type Layout,
  LAYOUTS,
  withoutIntegerBit,
} from '../constants/float-formats.js';
import { FLOAT_WIDTHS, floatFromLiteral } from '../constants/float-literals.js';
import { type Dialect, supports } from '../releases/dialect.js';
import { FEATURES } from '../releases/features.js';
import type { FloatFormat } from '../types/type.js';

function hex(bits: bigint, digits: number): string {
  return bits.toString(16).toUpperCase().padStart(digits, '0');
}

function lowWordFirst(bits: bigint): string {
  return hex(BigInt.asUintN(64, bits), 16) + hex(bits >> 64n, 16);
}

export function spellFloat(format: FloatFormat, bits: bigint, dialect: Dialect): string {
  if (supports(dialect, FEATURES.floatLiterals)) return spellFloatLiteral(format, bits);
  if (format === 'half') return `0xH${hex(bits, 4)}`;
  if (format === 'bfloat') return `0xR${hex(bits, 4)}`;
  if (format === 'x86_fp80') return `0xK${hex(bits, 20)}`;
  if (format === 'fp128') return `0xL${lowWordFirst(bits)}`;
  if (format === 'ppc_fp128') return `0xM${lowWordFirst(bits)}`;
  const wide = format === 'float' ? convertFloatBits('float', 'double', bits) : bits;
  const value = floatToNumber('double', wide);
  const magnitude = Math.abs(value);
  if (Number.isFinite(value) && Number(magnitude.toExponential(6)) === magnitude) {
    const text = dialect.sevenDigitFloats || value === 0 ? magnitude.toExponential(6) : sixDigits(LAYOUTS.double, wide);
    if (Number(text) === magnitude) return (wide >> 63n === 1n ? '-' : '') + withTwoDigitPower(text);
  }
  return `0x${hex(wide, 0)}`;
}

/** As LLVM 23 spells it, in the same way for every format. */
export function spellFloatLiteral(format: FloatFormat, bits: bigint): string {
  const layout = LAYOUTS[format === 'ppc_fp128' ? 'double' : format];
  const width = layout.exponentBits + layout.fractionBits;
  const packed = withoutIntegerBit(format, bits);
  const magnitude = BigInt.asUintN(width, packed);
  const isNegative = ((packed >> BigInt(width)) & 1n) === 1n;
  const text =
    magnitude >= infinityOf(layout)
      ? (isNegative ? '-' : '+') + spellSpecial(layout, magnitude)
      : (isNegative ? '-' : '') + withTwoDigitPower(magnitude === 0n ? '0.000000e+0' : sixDigits(layout, magnitude));
  return floatFromLiteral(format, text) === bits ? text : `f0x${hex(bits, FLOAT_WIDTHS[format] / 4)}`;
}

function spellSpecial(layout: Layout, magnitude: bigint): string {
  const payload = BigInt.asUintN(layout.fractionBits - 1, magnitude);
  const isQuiet = ((magnitude >> BigInt(layout.fractionBits - 1)) & 1n) === 1n;
  if (payload === 0n) return isQuiet ? 'qnan' : 'inf';
  return `${isQuiet ? 'nan' : 'snan'}(0x${hex(payload, 0)})`;
}

function withTwoDigitPower(text: string): string {
  return text.replace(/(?<=e[+-])\d$/, '0$&');
}

/**
 * Later LLVM keeps six digits, and before it rounds it cuts the exact decimal expansion down to about 20 bits.
 * That cut can lose the digit that would have rounded up: 1e-6 becomes 9.99999e-7, and so is written in hex.
 */
function sixDigits(layout: Layout, bits: bigint): string {
  const { exponentBits, fractionBits } = layout;
  const exponent = Number(BigInt.asUintN(exponentBits, bits >> BigInt(fractionBits)));
  let significand = BigInt.asUintN(fractionBits, bits) | (exponent === 0 ? 0n : 1n << BigInt(fractionBits));
  let scale = Math.max(exponent, 1) - biasOf(layout) - fractionBits;
  for (; (significand & 1n) === 0n; significand >>= 1n) scale++;
  const expansion = scale >= 0 ? significand << BigInt(scale) : significand * 5n ** BigInt(-scale);
  const cut = Math.max(0, Math.floor(((expansion.toString(2).length - 20) * 59) / 196));
  const digits = (expansion / 10n ** BigInt(cut)).toString();
  const rounded = String(Number(digits.padEnd(6, '0').slice(0, 6)) + (digits.charAt(6) >= '5' ? 1 : 0));
  const power = digits.length - 1 + cut + Math.min(scale, 0) + (rounded.length - 6);
  return `${rounded[0]}.${rounded.slice(1, 6)}0e${power < 0 ? '' : '+'}${power}`;
}
