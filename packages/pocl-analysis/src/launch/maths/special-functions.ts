/** The functions of C's and CUDA's maths libraries that JavaScript lacks, in double precision. */

const ROOT_PI = Math.sqrt(Math.PI);

/** `exp(x * x) * erfc(x)` for x from 1, by its continued fraction. */
function scaledTail(x: number): number {
  let tail = x;
  for (let k = Math.ceil(12 + 250 / (x * x)); k > 0; k--) tail = x + k / 2 / tail;
  return 1 / (tail * ROOT_PI);
}

/** `exp(sign * x * x)`, with the square split so that its rounding error is not magnified. */
function expOfSquare(x: number, sign: number): number {
  const head = Math.fround(x);
  return Math.abs(x) > 40
    ? Math.exp(sign * x * x)
    : Math.exp(sign * head * head) * Math.exp(sign * (x - head) * (x + head));
}

export function erf(x: number): number {
  if (Math.abs(x) >= 1.5) return Math.sign(x) * (1 - erfc(Math.abs(x)));
  // All the terms of this series have one sign.
  let [sum, term] = [x, x];
  for (let n = 1; n < 32; n++) sum += term *= (2 * x * x) / (2 * n + 1);
  return (2 / ROOT_PI) * Math.exp(-x * x) * sum;
}

export function erfc(x: number): number {
  return x >= 1 ? expOfSquare(x, -1) * scaledTail(x) : 1 - erf(x);
}

export function erfcx(x: number): number {
  return x >= 1 ? scaledTail(x) : expOfSquare(x, 1) * erfc(x);
}

export function erfcinv(y: number): number {
  if (!(y > 0 && y < 2)) return y === 0 ? Infinity : y === 2 ? -Infinity : NaN;
  if (y > 0.5) return y < 1.5 ? erfinv(1 - y) : -erfcinv(2 - y);
  // Newton's method on the logarithm, which is nearly a parabola.
  let x = Math.sqrt(-Math.log(y));
  for (let i = 0; i < 7; i++) x += ((Math.log(erfcx(x)) - x * x - Math.log(y)) * erfcx(x) * ROOT_PI) / 2;
  return x;
}

export function erfinv(y: number): number {
  if (!(Math.abs(y) <= 0.5)) return Math.sign(y) * erfcinv(1 - Math.abs(y));
  let x = (y * ROOT_PI) / 2;
  for (let i = 0; i < 5 && y !== 0; i++) x -= ((erf(x) - y) * Math.exp(x * x) * ROOT_PI) / 2;
  return x;
}

export function sinpi(x: number): number {
  const turn = Math.abs(x) % 2;
  const part = turn % 1;
  if (part === 0) return x * 0;
  return Math.sign(x) * (turn > 1 ? -1 : 1) * Math.sin(Math.PI * Math.min(part, 1 - part));
}

export function cospi(x: number): number {
  const turn = Math.abs(x) % 2;
  return Math.sin(Math.PI * (0.5 - Math.min(turn, 2 - turn)));
}

/** Stirling's series is used from here on. */
const STIRLING_START = 16;
const STIRLING_TERMS = [1 / 12, -1 / 360, 1 / 1260, -1 / 1680, 1 / 1188, -691 / 360360, 1 / 156];

const stirlingRest = (x: number): number => STIRLING_TERMS.reduceRight((sum, term) => sum / (x * x) + term, 0) / x;

export function tgamma(x: number): number {
  if (x === 0 || x > 172) return x === 0 ? 1 / x : Infinity;
  if (x < 0) return Number.isInteger(x) ? NaN : Math.PI / (sinpi(x) * -x * tgamma(-x));
  let product = 1;
  if (Number.isInteger(x)) {
    while (x > 1) product *= --x;
    return product;
  }
  while (x < STIRLING_START) product *= x++;
  const half = x ** (x / 2 - 0.25);
  return ((Math.sqrt(2 * Math.PI) * half * Math.exp(-x) * Math.exp(stirlingRest(x))) / product) * half;
}

export function lgamma(x: number): number {
  if (Math.abs(x) === Infinity || (x <= 0 && Number.isInteger(x))) return Infinity;
  if (x < 0) return Math.log(Math.PI / Math.abs(sinpi(x) * x)) - lgamma(-x);
  if (x < STIRLING_START) return Math.log(tgamma(x));
  return (x - 0.5) * Math.log(x) - x + Math.log(2 * Math.PI) / 2 + stirlingRest(x);
}

export function signOfGamma(x: number): number {
  return Object.is(x, -0) || (x < 0 && Math.floor(x) % 2 !== 0) ? -1 : 1;
}

/** The exponent of the leading bit of a finite number that is not zero. */
export function exponentOf(x: number): number {
  const guess = Math.min(1023, Math.floor(Math.log2(Math.abs(x))));
  return Math.abs(x) < 2 ** guess ? guess - 1 : guess;
}

export const isOrdinary = (x: number): boolean => Number.isFinite(x) && x !== 0;

/** IEEE's remainder, and the low seven bits of its quotient. */
export function remainderAndQuotient(x: number, y: number): [remainder: number, quotient: number] {
  const divisor = Math.abs(y);
  const reduced = Math.abs(x) % (128 * divisor);
  let rest = reduced % divisor;
  let quotient = Math.round((reduced - rest) / divisor);
  if (rest > divisor - rest || (rest === divisor - rest && quotient % 2 === 1))
    [rest, quotient] = [rest - divisor, quotient + 1];
  return [x < 0 || Object.is(x, -0) ? -rest : rest, Math.sign(x * y) * (quotient % 128) || 0];
}

export function rootn(x: number, n: number): number {
  if (n === 0 || (x < 0 && n % 2 === 0)) return NaN;
  const root = Math.abs(x) ** (1 / n);
  return (x < 0 || Object.is(x, -0)) && n % 2 !== 0 ? -root : root;
}

/** Bessel's integral, by the trapezoid rule, which converges at once for a periodic function. */
export function besselJ(order: number, x: number): number {
  if (Math.abs(x) > 1e4) {
    const phase = Math.abs(x) - (order / 2 + 0.25) * Math.PI;
    const wave = Math.cos(phase) - ((4 * order * order - 1) / (8 * Math.abs(x))) * Math.sin(phase);
    return Math.abs(x) === Infinity ? 0 : Math.sign(x) ** order * Math.sqrt(2 / (Math.PI * Math.abs(x))) * wave;
  }
  const steps = Math.ceil(Math.abs(x) + Math.min(Math.abs(order), 1e5)) + 32;
  let sum = 0;
  for (let i = 0.5; i < steps; i++)
    sum += Math.cos((order * Math.PI * i) / steps - x * Math.sin((Math.PI * i) / steps));
  return sum / steps;
}
