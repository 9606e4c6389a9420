/** The least and the greatest value, taken as signed, that each integer of a kernel can have in any work-item. */
import { type Instruction, type InstructionOf, type IntegerPredicate, isBinary, type Value } from '@gpuir/ir-core';
import { floorDivide, greatest, least, signedLimit } from './integers.js';
import type { Interval, Queries } from './queries.js';

/** Wider integers are bit sets, not indices. */
export const WIDEST_INTEGER = 64;

/** A bound of a phi that still moves after this many sweeps is given up. */
const SWEEPS_BEFORE_WIDENING = 2;
const MOST_SWEEPS = 20;

export class Bounds {
  private readonly intervals = new Map<Value, Interval>();

  /** `instructions` are in reverse post-order. */
  constructor(
    instructions: readonly Instruction[],
    private readonly queries: Queries,
  ) {
    const integers = instructions.filter(({ type }) => type.kind === 'integer' && type.bits <= WIDEST_INTEGER);
    for (let sweep = 0; this.sweep(integers, sweep >= SWEEPS_BEFORE_WIDENING); sweep++) {
      if (sweep < MOST_SWEEPS) continue;
      this.intervals.clear();
      break;
    }
  }

  of(value: Value): Interval {
    if (value.kind === 'int') return { min: value.signed, max: value.signed };
    const query = value.kind === 'argument' ? this.queries.of(value) : undefined;
    return this.intervals.get(value) ?? within(value, query && this.queries.boundsOf(query));
  }

  onlyValueOf(value: Value): bigint | undefined {
    const interval = this.intervals.get(value);
    return interval?.min === interval?.max ? interval?.min : undefined;
  }

  /** Whether the signed result of an addition, subtraction, multiplication, shift to the left or truncation is exact. */
  neverWraps(instruction: Instruction): boolean {
    const exact = this.exactly(instruction);
    return this.promises(instruction, 'nsw') || (exact !== undefined && within(instruction, exact) === exact);
  }

  /** A flag makes the result poison when it is broken, which counts only if poison is assumed away. */
  promises(instruction: Instruction, flag: 'nsw' | 'disjoint'): boolean {
    return this.queries.context.options.assumeDefined === true && instruction.hasFlag(flag);
  }

  /** Returns whether a phi has changed. */
  private sweep(instructions: readonly Instruction[], widens: boolean): boolean {
    let hasChanged = false;
    for (const instruction of instructions) {
      if (instruction.opcode !== 'phi') {
        this.intervals.set(instruction, within(instruction, this.compute(instruction)));
        continue;
      }
      const old = this.intervals.get(instruction);
      const inputs = instruction
        .incoming()
        .flatMap(({ value }) => (value.kind === 'instruction' && !this.intervals.has(value) ? [] : this.of(value)));
      let joined = within(instruction, inputs.length > 0 ? inputs.reduce(hull, old ?? inputs[0]) : undefined);
      if (old?.min === joined.min && old.max === joined.max) continue;
      if (old && widens) {
        const whole = within(instruction, undefined);
        joined = { min: joined.min < old.min ? whole.min : old.min, max: joined.max > old.max ? whole.max : old.max };
      }
      this.intervals.set(instruction, joined);
      hasChanged = true;
    }
    return hasChanged;
  }

  private compute(instruction: Instruction): Interval | undefined {
    const query = this.queries.of(instruction);
    if (query !== undefined) return this.queries.boundsOf(query);
    const exact = this.exactly(instruction);
    if (exact !== undefined) {
      const whole = within(instruction, undefined);
      const clamped = { min: greatest(exact.min, whole.min), max: least(exact.max, whole.max) };
      return this.promises(instruction, 'nsw') && clamped.min <= clamped.max ? clamped : exact;
    }
    switch (instruction.opcode) {
      case 'sext':
        return this.of(instruction.value);
      case 'zext':
        return this.unsigned(instruction.value);
      case 'freeze':
        return this.queries.context.options.assumeDefined && isTracked(instruction.value)
          ? this.of(instruction.value)
          : undefined;
      case 'select':
        return hull(this.of(instruction.trueValue), this.of(instruction.falseValue));
      case 'icmp':
        return this.compared(instruction);
      default:
        return isBinary(instruction) ? this.shrunk(instruction.opcode, instruction.left, instruction.right) : undefined;
    }
  }

  /** The result before it wraps, of the operations that may. */
  private exactly(instruction: Instruction): Interval | undefined {
    if (instruction.opcode === 'trunc') return this.of(instruction.value);
    if (!isBinary(instruction)) return undefined;
    const [a, b] = [this.of(instruction.left), this.of(instruction.right)];
    const times = ({ min, max }: Interval): Interval => {
      const corners = [a.min * min, a.min * max, a.max * min, a.max * max];
      return { min: least(...corners), max: greatest(...corners) };
    };
    switch (instruction.opcode) {
      case 'add':
        return { min: a.min + b.min, max: a.max + b.max };
      case 'sub':
        return { min: a.min - b.max, max: a.max - b.min };
      case 'mul':
        return times(b);
      case 'shl':
        return b.min >= 0n && b.max < bitsOf(instruction) ? times({ min: 1n << b.min, max: 1n << b.max }) : undefined;
      default:
        return undefined;
    }
  }

  /** The operations whose result is no larger than their operands. */
  private shrunk(opcode: string, left: Value, right: Value): Interval | undefined {
    const [a, b, unsigned] = [this.of(left), this.of(right), this.unsigned(left)];
    const quotient = ({ min, max }: Interval, by: bigint): Interval => ({
      min: floorDivide(min, by),
      max: floorDivide(max, by),
    });
    const constant = b.min === b.max && b.min > 0n ? b.min : undefined;
    const power = constant !== undefined && constant < bitsOf(left) ? 1n << constant : undefined;
    switch (opcode) {
      case 'and': {
        const limits = [a, b].filter(({ min }) => min >= 0n).map(({ max }) => max);
        return limits.length > 0 ? { min: 0n, max: least(...limits) } : undefined;
      }
      case 'or':
      case 'xor': {
        const allOnes = (1n << BigInt(greatest(a.max, b.max).toString(2).length)) - 1n;
        return a.min >= 0n && b.min >= 0n ? { min: 0n, max: least(allOnes, a.max + b.max) } : undefined;
      }
      case 'lshr':
        return power ? quotient(unsigned, power) : undefined;
      case 'ashr':
        return power ? quotient(a, power) : undefined;
      case 'udiv':
        return constant ? quotient(unsigned, constant) : undefined;
      case 'sdiv':
        return constant ? { min: a.min / constant, max: a.max / constant } : undefined;
      case 'urem':
        return b.min > 0n ? { min: 0n, max: least(unsigned.max, b.max - 1n) } : undefined;
      case 'srem':
        return b.min > 0n ? { min: a.min < 0n ? 1n - b.max : 0n, max: b.max - 1n } : undefined;
      default:
        return undefined;
    }
  }

  private unsigned(value: Value): Interval {
    const interval = this.of(value);
    const range = 2n * signedLimit(bitsOf(value));
    if (interval.min >= 0n) return interval;
    return interval.max < 0n ? { min: interval.min + range, max: interval.max + range } : { min: 0n, max: range - 1n };
  }

  private compared({ predicate, left, right }: InstructionOf<'icmp'>): Interval | undefined {
    if (!isTracked(left)) return undefined;
    const [a, b] = [left, right].map((each) => (predicate.startsWith('u') ? this.unsigned(each) : this.of(each)));
    const possible = { less: a.min < b.max, equal: a.min <= b.max && b.min <= a.max, greater: a.max > b.min };
    const answers = ORDERS.filter((order) => possible[order]).map((order) => HOLDS_FOR[predicate].includes(order));
    // Taken as signed, true is -1.
    return { min: answers.includes(true) ? -1n : 0n, max: answers.includes(false) ? 0n : -1n };
  }
}

const ORDERS = ['less', 'equal', 'greater'] as const;

export const HOLDS_FOR: Readonly<Record<IntegerPredicate, readonly (typeof ORDERS)[number][]>> = {
  eq: ['equal'],
  ne: ['less', 'greater'],
  ult: ['less'],
  slt: ['less'],
  ule: ['less', 'equal'],
  sle: ['less', 'equal'],
  ugt: ['greater'],
  sgt: ['greater'],
  uge: ['equal', 'greater'],
  sge: ['equal', 'greater'],
};

export function isTracked({ type }: Value): boolean {
  return type.kind === 'integer' && type.bits <= WIDEST_INTEGER;
}

export function bitsOf({ type }: Value): number {
  return type.kind === 'integer' ? type.bits : WIDEST_INTEGER;
}

/** The interval itself if the value's type holds all of it, and else all that the type holds. */
function within(value: Value, interval: Interval | undefined): Interval {
  const limit = signedLimit(bitsOf(value));
  return interval && interval.min >= -limit && interval.max < limit ? interval : { min: -limit, max: limit - 1n };
}

function hull(a: Interval, b: Interval): Interval {
  return { min: least(a.min, b.min), max: greatest(a.max, b.max) };
}
