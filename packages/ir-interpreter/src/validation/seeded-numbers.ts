/** Makes up numbers. Each depends only on its seed, so two runs that ask the same question get the same answer. */
import type { NumberType } from '@gpuir/ir-analysis';
import { floatFromNumber, type FloatType } from '@gpuir/ir-core';
import type { Code } from '../machine/code.js';

/** Small numbers keep indices in range and loops short; the rest reach the corners. */
export type Style = 'zero' | 'one' | 'tiny' | 'small' | 'index' | 'harvested' | 'edge' | 'random' | 'mixed';

/** The constants of the function that is being checked. Inputs near them take its rarer branches. */
export interface Harvest {
  readonly integers: readonly bigint[];
  readonly floats: readonly number[];
}

/** A stream of pseudo-random numbers that a text decides. */
export class Dice {
  private state = 0x811c9dc5;

  constructor(seed: string) {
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

  bits(width: number): bigint {
    let bits = 0n;
    for (let have = 0; have < Math.min(width, 1024); have += 32) bits = (bits << 32n) | BigInt(this.below(2 ** 32));
    return BigInt.asUintN(width, bits);
  }
}

const MIXTURE: readonly Style[] = ['tiny', 'tiny', 'small', 'small', 'index', 'harvested', 'harvested', 'edge', 'random'];

export function seededNumber(type: NumberType, style: Style, harvest: Harvest, dice: Dice): bigint {
  const chosen = style === 'mixed' ? dice.oneOf(MIXTURE) : style;
  if (type.kind === 'float') return seededFloat(type, chosen, harvest, dice);
  return BigInt.asUintN(type.bits, seededInteger(type.bits, chosen, harvest, dice));
}

const BOUNDS: Partial<Record<Style, number>> = { zero: 1, tiny: 2, small: 4, index: 16 };

function seededInteger(width: number, style: Style, { integers }: Harvest, dice: Dice): bigint {
  if (style === 'one') return 1n;
  if (style === 'random') return dice.bits(width);
  if (style === 'harvested' && integers.length > 0) return dice.oneOf(integers) + dice.oneOf([0n, 0n, 0n, 1n, -1n]);
  if (style !== 'edge') return BigInt(dice.below(BOUNDS[style] ?? 8));
  const least = 1n << BigInt(width - 1);
  const power = 1n << BigInt(dice.below(width));
  return dice.oneOf([0n, 1n, -1n, -1n, -2n, least, least, least - 1n, least + 1n, BigInt(width), BigInt(width - 1), power, power - 1n]);
}

function seededFloat({ format, bits: width }: FloatType, style: Style, { floats }: Harvest, dice: Dice): bigint {
  const of = (value: number): bigint => floatFromNumber(format, value);
  if (style === 'zero' || style === 'one') return of(style === 'one' ? 1 : 0);
  if (style === 'harvested' && floats.length > 0) return of(dice.oneOf(floats) * dice.oneOf([1, 1, -1, 0.5, 2]));
  if (style === 'random') return of((dice.below(2 ** 31) / 2 ** 30 - 1) * 2 ** (dice.below(24) - 10));
  if (style === 'tiny') return of((dice.below(4) + 1) / 4);
  if (style !== 'edge') return of((dice.below(8) + 1) * dice.oneOf([1, 1, 0.5, -1]));
  // The least subnormal and the greatest finite number are one step from zero and from infinity.
  const extremes = width <= 64 ? [1n, of(Infinity) - 1n] : [];
  return dice.oneOf([...[0, -0, -0, 1, -1, Infinity, -Infinity, NaN, NaN, 2 ** 31, 0.1].map(of), ...extremes]);
}

export function harvestOf(codes: readonly Code[]): Harvest {
  const integers: bigint[] = [];
  const floats: number[] = [];
  const seen = new Set<unknown>();
  for (const { instruction } of codes.flatMap((code) => code.blocks.flatMap((block) => block.steps))) {
    // What a value is compared with counts each time, and so comes up more often.
    const isTest = ['icmp', 'fcmp', 'switch'].includes(instruction.opcode);
    for (const operand of instruction.operands()) {
      if (seen.has(operand) && !isTest) continue;
      if (operand.kind === 'int') integers.push(operand.signed);
      else if (operand.kind === 'float') floats.push(operand.value);
      else continue;
      seen.add(operand);
    }
  }
  return { integers, floats };
}
