/** The elementary functions, by their power series, on integers that stand for multiples of `2^-places`. */
import { integerSquareRoot } from './float-arithmetic.js';
import { bitLength } from './scalar.js';

export class FixedPoint {
  readonly one: bigint;
  readonly logOfTwo: bigint;
  private readonly pi: bigint;

  constructor(readonly places: bigint) {
    const one = (this.one = 1n << places);
    this.logOfTwo = 2n * this.oddSeries(one / 3n, 1n);
    this.pi = 16n * this.oddSeries(one / 5n, -1n) - 4n * this.oddSeries(one / 239n, -1n);
  }

  times(left: bigint, right: bigint): bigint {
    // Truncating towards zero lets a negative term of a series reach zero too.
    const product = left * right;
    return product < 0n ? -(-product >> this.places) : product >> this.places;
  }

  over(left: bigint, right: bigint): bigint {
    return (left << this.places) / right;
  }

  exp(value: bigint): bigint {
    const rest = value % this.logOfTwo;
    let sum = 0n;
    for (let term = this.one, n = 1n; term !== 0n; term = this.times(term, rest) / n++) sum += term;
    return sum << (value / this.logOfTwo);
  }

  log(value: bigint): bigint {
    const exponent = BigInt(bitLength(value) - 1) - this.places;
    const scaled = value >> exponent;
    return exponent * this.logOfTwo + 2n * this.oddSeries(this.over(scaled - this.one, scaled + this.one), 1n);
  }

  sin(value: bigint): bigint {
    const angle = value % (2n * this.pi);
    const factor = -this.times(angle, angle);
    let sum = 0n;
    for (let term = angle, n = 2n; term !== 0n; term = this.times(term, factor) / (n++ * n++)) sum += term;
    return sum;
  }

  cos(value: bigint): bigint {
    return this.sin(value + this.pi / 2n);
  }

  /** The square root of `1 + sign * value^2`. */
  rootOfOneAnd(sign: bigint, value: bigint): bigint {
    return integerSquareRoot(this.one * this.one + sign * value * value);
  }

  atan2(y: bigint, x: bigint): bigint {
    const halfTurn = y < 0n ? -this.pi : this.pi;
    if (x === 0n) return halfTurn / 2n;
    const halve = (tangent: bigint): bigint => this.over(tangent, this.one + this.rootOfOneAnd(1n, tangent));
    return 4n * this.oddSeries(halve(halve(this.over(y, x))), -1n) + (x < 0n ? halfTurn : 0n);
  }

  /** `atanh` if the sign is 1, and `atan` if it is -1, of a number well below one. */
  private oddSeries(value: bigint, sign: bigint): bigint {
    const factor = sign * this.times(value, value);
    let sum = 0n;
    for (let power = value, n = 1n; power !== 0n; power = this.times(power, factor), n += 2n) sum += power / n;
    return sum;
  }
}
