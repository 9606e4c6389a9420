/** Makes up numbers. Each depends only on its seed, so two runs that ask the same question get the same answer. */
import type { NumberType } from '@gpuir/ir-analysis';
import { type Constant, floatFromNumber, type FloatType } from '@gpuir/ir-core';
import type { Code } from '../machine/code.js';

/** Small numbers keep indices in range and loops short; the rest reach the corners. */
export type Style = 'zero' | 'one' | 'tiny' | 'small' | 'index' | 'harvested' | 'near' | 'edge' | 'random' | 'mixed';

/** The constants of the function that is being checked. Inputs near them take its rarer branches. */
export interface Harvest {
  readonly integers: readonly bigint[];
  /** The integers that something is compared with. */
  readonly tested: readonly bigint[];
  readonly floats: readonly number[];
}

/** A stream of pseudo-random numbers that a text decides. */
export class Dice {
  private state = 0x811c9dc5;
  private asked = 0;

  /** `turn` counts the dice with the same `series` that came before this one. */
  constructor(
    seed: string,
    private readonly series = '',
    private readonly turn = 0,
  ) {
    for (let i = 0; i < seed.length; i++) this.state = Math.imul(this.state ^ seed.charCodeAt(i), 0x01000193);
  }

  /** A whole number from 0 up to `bound`. */
  below(bound: number): number {
    let mixed = (this.state = (this.state + 0x9e3779b9) | 0);
    mixed = Math.imul(mixed ^ (mixed >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) % bound;
  }

  oneOf<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)];
  }

  /** Like `oneOf`, but a series of dice goes through all the choices before it repeats one. */
  inTurn<T>(choices: readonly T[]): T {
    const start = new Dice(`${this.series}/${this.asked++}/${Math.floor(this.turn / choices.length)}`).below(
      choices.length,
    );
    return choices[(start + this.turn) % choices.length];
  }

  bits(width: number): bigint {
    let bits = 0n;
    for (let have = 0; have < Math.min(width, 1024); have += 32) bits = (bits << 32n) | BigInt(this.below(2 ** 32));
    return BigInt.asUintN(width, bits);
  }
}

const MIXTURE: readonly Style[] = ['tiny', 'tiny', 'small', 'small', 'index', 'harvested', 'near', 'edge', 'random'];

export function seededNumber(type: NumberType, style: Style, harvest: Harvest, dice: Dice): bigint {
  const chosen = style === 'mixed' ? dice.oneOf(MIXTURE) : style;
  if (type.kind === 'float') return seededFloat(type, chosen, harvest, dice);
  return BigInt.asUintN(type.bits, seededInteger(type.bits, chosen, harvest, dice));
}

const BOUNDS: Partial<Record<Style, number>> = { zero: 1, tiny: 2, small: 4, index: 16 };

function seededInteger(width: number, style: Style, { integers, tested }: Harvest, dice: Dice): bigint {
  if (style === 'one') return 1n;
  if (style === 'random') return dice.bits(width);
  if (style === 'harvested' && integers.length > 0) return dice.inTurn(tested.length > 0 ? tested : integers);
  if (style === 'near' && integers.length > 0) return dice.oneOf(integers) + dice.oneOf([0n, 1n, -1n]);
  if (style !== 'edge') return BigInt(dice.below(BOUNDS[style] ?? 8));
  const least = 1n << BigInt(width - 1);
  const power = 1n << BigInt(dice.below(width));
  return dice.inTurn([
    0n,
    1n,
    -1n,
    -2n,
    least,
    least - 1n,
    least + 1n,
    BigInt(width),
    BigInt(width - 1),
    power,
    power - 1n,
  ]);
}

function seededFloat({ format, bits: width }: FloatType, style: Style, { floats }: Harvest, dice: Dice): bigint {
  const of = (value: number): bigint => floatFromNumber(format, value);
  if (style === 'zero' || style === 'one') return of(style === 'one' ? 1 : 0);
  if (style === 'harvested' && floats.length > 0) return of(dice.inTurn(floats));
  if (style === 'near' && floats.length > 0) return of(dice.oneOf(floats) * dice.oneOf([-1, 0.5, 2]));
  if (style === 'random') {
    // Mostly middling numbers; also those where half precision runs out, and those of any size.
    const [least, greatest] = dice.oneOf([
      [-10, 14],
      [-10, 14],
      [-26, 18],
      [-130, 130],
    ]);
    return of(
      (dice.below(2 ** 32) / 2 ** 31 - 1 + dice.below(2 ** 22) / 2 ** 53) * 2 ** (least + dice.below(greatest - least)),
    );
  }
  // Numbers of one size with all their digits, whose sums and products round.
  if (style === 'index') return of((dice.below(2 ** 32) + 1) / 1e9);
  if (style === 'tiny') return of((dice.below(4) + 1) / 4);
  if (style !== 'edge') return of((dice.below(8) + 1) * dice.oneOf([1, 1, 0.5, -1]));
  // The least subnormal and the greatest finite number are one step from zero and from infinity.
  const extremes = width <= 64 ? [1n, of(Infinity) - 1n] : [];
  return dice.inTurn([...[0, -0, 1, -1, Infinity, -Infinity, NaN, 2 ** 31, 0.1].map(of), ...extremes]);
}

export function harvestOf(codes: readonly Code[]): Harvest {
  const tested = new Set(codes.flatMap((code) => code.tested));
  const all = new Set([...codes.flatMap((code) => code.constants), ...tested]);
  const integersIn = (constants: Set<Constant>): bigint[] =>
    [...constants].flatMap((each) => (each.kind === 'int' ? each.signed : []));
  return {
    integers: integersIn(all),
    tested: integersIn(tested),
    floats: [...all].flatMap((each) => (each.kind === 'float' ? each.value : [])),
  };
}
