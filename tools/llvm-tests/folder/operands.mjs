/** Seeded types and constants that lean on the values where arithmetic goes wrong. */

const INTEGER_WIDTHS = [1, 2, 7, 8, 8, 16, 24, 32, 32, 33, 53, 64, 64, 65, 128, 200];

/** Exponent bits, fraction bits, and the letter that marks the type's hexadecimal constants. */
const FLOAT_FORMATS = {
  half: [5, 10, 'H', 'f16'],
  bfloat: [8, 7, 'R', 'bf16'],
  float: [8, 23, '', 'f32'],
  double: [11, 52, '', 'f64'],
  x86_fp80: [15, 63, 'K', 'f80'],
  fp128: [15, 112, 'L', 'f128'],
};

export function integerType(bits) {
  return { text: `i${bits}`, suffix: `i${bits}`, bits };
}

export function floatType(name) {
  const [exponentBits, fractionBits, letter, suffix] = FLOAT_FORMATS[name];
  const bits = 1 + exponentBits + fractionBits + Number(letter === 'K');
  return { text: name, suffix, bits, exponentBits, fractionBits, letter };
}

export function vectorType(element, length) {
  const [text, suffix] = [`<${length} x ${element.text}>`, `v${length}${element.suffix}`];
  return { text, suffix, bits: element.bits * length, element, length };
}

/** `scalar`, in as many lanes as `shape` has. */
export function shapedLike(shape, scalar) {
  return shape.element ? vectorType(scalar, shape.length) : scalar;
}

function spellFloat({ text, bits, letter, exponentBits, fractionBits }, sign, exponent, fraction) {
  if (text === 'float') {
    // A float is written as the double of the same value.
    if (exponent === 255) return spellFloat(floatType('double'), sign, 2047, fraction << 29n);
    const word = (sign << 31n) | (BigInt(exponent) << 23n) | fraction;
    const [double] = new BigUint64Array(
      Float64Array.from(new Float32Array(Uint32Array.of(Number(word)).buffer)).buffer,
    );
    return `0x${double.toString(16).padStart(16, '0')}`;
  }
  let word = (sign << BigInt(exponentBits)) | BigInt(exponent);
  if (letter === 'K') word = (word << 1n) | BigInt(exponent > 0);
  const digits = ((word << BigInt(fractionBits)) | fraction).toString(16).padStart(bits / 4, '0');
  return `0x${letter}${letter === 'L' ? digits.slice(16) + digits.slice(0, 16) : digits}`;
}

export class Operands {
  constructor(seed) {
    this.state = BigInt(seed);
  }

  /** The high half of a 64-bit linear congruential generator. */
  word() {
    this.state = BigInt.asUintN(64, this.state * 6364136223846793005n + 1442695040888963407n);
    return this.state >> 32n;
  }

  below(limit) {
    return Math.floor((Number(this.word()) / 2 ** 32) * limit);
  }

  pick(choices) {
    return (typeof choices === 'string' ? (choices = choices.split(/\s+/)) : choices)[this.below(choices.length)];
  }

  /** Mostly none of the flags, so that most results are numbers. */
  flags(names = '') {
    return names
      .split(' ')
      .filter((name) => name !== '' && this.below(6) === 0)
      .join(' ');
  }

  integerType() {
    return integerType(this.pick(INTEGER_WIDTHS));
  }

  floatType() {
    return floatType(this.pick('half half bfloat bfloat float float double double x86_fp80 fp128'));
  }

  sometimesVector(type) {
    return this.below(8) === 0 ? vectorType(type, 1 + this.below(4)) : type;
  }

  bits(width) {
    let random = 0n;
    for (let filled = 0; filled < width; filled += 32) random = (random << 32n) | this.word();
    const [top, power] = [1n << BigInt(width - 1), 1n << BigInt(this.below(width))];
    const small = [0n, 1n, -1n, BigInt(this.below(9)), BigInt(width - 1), BigInt(width), BigInt(this.below(width))];
    const large = [top, top - 1n, top + 1n, power, power - 1n, power + 1n, -power, top | power | 1n];
    return BigInt.asUintN(width, this.pick([...small, ...large, random, random, random >> BigInt(this.below(width))]));
  }

  float(type) {
    const { exponentBits, fractionBits } = type;
    const greatest = 2 ** exponentBits - 1;
    const bias = greatest >> 1;
    const near = [
      -1,
      0,
      0,
      1,
      this.below(8),
      -this.below(8),
      fractionBits,
      -fractionBits - 1,
      this.below(fractionBits),
    ];
    const limits = this.pick([7, 8, 15, 16, 31, 32, 63, 64, 127, 128, -14, -24, -25, -126, -149, -150]);
    const exponents = [
      0,
      0,
      1,
      greatest - 1,
      greatest,
      this.below(greatest),
      ...[...near, limits].map((n) => bias + n),
    ];
    const exponent = Math.max(0, Math.min(greatest, this.pick(exponents)));
    const fraction = this.below(5) === 0 ? 0n : this.bits(fractionBits);
    return spellFloat(type, BigInt(this.below(3) === 0), exponent, fraction);
  }

  /** A constant, without its type. */
  value(type) {
    if (this.below(60) === 0) return this.pick('undef poison');
    if (type.element) return `<${Array.from({ length: type.length }, () => this.typed(type.element)).join(', ')}>`;
    return type.exponentBits ? this.float(type) : String(BigInt.asIntN(type.bits, this.bits(type.bits)));
  }

  typed(type) {
    return `${type.text} ${this.value(type)}`;
  }
}
