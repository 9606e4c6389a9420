/**
 * How an integer is spread over a group: it is a multiple of `step` that is the same for all work-items, plus an offset
 * of each one's own from `low` to `high`. In a group of 64 the global id is {step: 64, low: 0, high: 63}. So it is the same
 * for all when divided by 64, or compared with a multiple of 64.
 *
 * The value is taken as signed. A step of 0 means that there is only the offset.
 */
import { scopeContains } from '@gpuir/ir-analysis';
import { type Instruction, type InstructionOf, isBinary, isOpcode, type Value } from '@gpuir/ir-core';
import { bitsOf, type Bounds, HOLDS_FOR, isTracked } from './bounds.js';
import { floorDivide, gcd, greatest, isPowerOfTwo, least, signedLimit } from './integers.js';
import type { Premises } from './premises.js';
import type { Queries, Query } from './queries.js';

interface Spread {
  readonly step: bigint;
  readonly low: bigint;
  readonly high: bigint;
}

const UNIFORM: Spread = { step: 1n, low: 0n, high: 0n };

/** A phi that still changes after this many sweeps is given up. */
const SWEEPS_BEFORE_GIVING_UP = 6;
const MOST_SWEEPS = 30;

const isUniform = (spread: Spread | undefined): boolean => spread !== undefined && spread.low === spread.high;

/** Whether no multiple of `size` parts the offsets. For a size of 0, that multiple is 0 alone. */
function liesInOneBlock({ low, high }: Spread, size: bigint): boolean {
  return size === 0n ? low >= 0n || high < 0n : floorDivide(low, size) === floorDivide(high, size);
}

/** Of consecutive ids that start at a multiple of their number. */
const runOf = (count: number): Spread => ({ step: BigInt(count), low: 0n, high: BigInt(count - 1) });

const sum = (a: Spread, b: Spread): Spread => ({
  step: gcd(a.step, b.step),
  low: a.low + b.low,
  high: a.high + b.high,
});

function scaled({ step, low, high }: Spread, factor: bigint): Spread {
  return {
    step: gcd(step * factor),
    low: least(low * factor, high * factor),
    high: greatest(low * factor, high * factor),
  };
}

/** After adding whatever multiple of 2^bits it takes. That is the same for all only if the wrap cannot part them. */
function wrapped(spread: Spread | undefined, bits: number): Spread | undefined {
  const step = spread && gcd(spread.step, signedLimit(bits));
  return step && liesInOneBlock(spread, step) ? { ...spread, step } : undefined;
}

/** Rounded down. */
function quotient(spread: Spread | undefined, divisor: bigint): Spread | undefined {
  if (spread === undefined) return undefined;
  const { step, low, high } = spread;
  if (step % divisor === 0n)
    return { step: step / divisor, low: floorDivide(low, divisor), high: floorDivide(high, divisor) };
  return liesInOneBlock(spread, gcd(step, divisor)) ? UNIFORM : undefined;
}

function remainder(spread: Spread | undefined, divisor: bigint): Spread | undefined {
  if (spread === undefined || !liesInOneBlock(spread, gcd(spread.step, divisor))) return undefined;
  if (spread.step % divisor !== 0n) return { ...spread, step: gcd(spread.step, divisor) };
  const start = floorDivide(spread.low, divisor) * divisor;
  return { step: 0n, low: spread.low - start, high: spread.high - start };
}

/** Of a value that is `a` for all work-items, or `b` for all. */
function either(a: Spread, b: Spread): Spread {
  return {
    step: gcd(a.step, b.step, a.low - b.low),
    low: a.low,
    high: a.low + greatest(a.high - a.low, b.high - b.low),
  };
}

export class Spreads {
  private readonly spreads = new Map<Value, Spread>();
  private readonly givenUp = new Set<Instruction>();
  private isSettled = true;

  /** `instructions` are in reverse post-order. */
  constructor(
    instructions: readonly Instruction[],
    private readonly bounds: Bounds,
    private readonly queries: Queries,
    private readonly premises: Premises,
  ) {
    const integers = instructions.filter(isTracked);
    for (let sweep = 0; this.isSettled && this.sweep(integers, sweep >= SWEEPS_BEFORE_GIVING_UP); sweep++) {
      this.isSettled = sweep < MOST_SWEEPS;
    }
  }

  /** Whether the instruction is uniform even though it is an id, or has an operand that is not uniform. */
  provesUniform(instruction: Instruction): boolean {
    if (!this.isSettled || !isTracked(instruction) || instruction.opcode === 'phi') return false;
    const hasVaryingInput = instruction
      .operands()
      .some((operand) => isTracked(operand) && !isUniform(this.of(operand)));
    return (hasVaryingInput || this.queries.of(instruction) !== undefined) && isUniform(this.compute(instruction));
  }

  /** Returns whether a phi has changed. */
  private sweep(instructions: readonly Instruction[], givesUp: boolean): boolean {
    let hasChanged = false;
    for (const instruction of instructions) {
      const old = this.spreads.get(instruction);
      let spread = this.orElse(instruction, this.compute(instruction));
      if (
        instruction.opcode === 'phi' &&
        (old?.step !== spread.step || old.low !== spread.low || old.high !== spread.high)
      ) {
        if (givesUp) spread = this.orElse(instruction, void this.givenUp.add(instruction));
        hasChanged = true;
      }
      this.spreads.set(instruction, spread);
    }
    return hasChanged;
  }

  private of(value: Value): Spread {
    if (value.kind === 'int') return { step: 0n, low: value.signed, high: value.signed };
    return this.spreads.get(value) ?? this.orElse(value, this.ofQuery(value));
  }

  private orElse(value: Value, computed: Spread | undefined): Spread {
    if (isUniform(computed)) return computed!;
    if (this.premises.isUniform(value)) return UNIFORM;
    const { min, max } = this.bounds.of(value);
    return computed ?? { step: 0n, low: min, high: max };
  }

  private ofQuery(value: Value): Spread | undefined {
    const query = this.queries.of(value);
    const spread = query && (this.inSubgroup(query) ?? this.inGroup(query));
    return this.bounds.of(value).min >= 0n ? spread : wrapped(spread, bitsOf(value));
  }

  private inGroup(query: Query): Spread | undefined {
    const size = this.queries.sizeFor(query);
    if (size === undefined || !scopeContains('workgroup', this.queries.context.options.scope)) return undefined;
    if (query.name === 'global-size') return { ...UNIFORM, step: BigInt(size) };
    return query.name === 'global-id' ? runOf(size) : undefined;
  }

  /** Where each row of a group is whole sub-groups, a sub-group is a run of ids in one row. */
  private inSubgroup({ name, dimension }: Query): Spread | undefined {
    const {
      context,
      shape: { groupSize, subgroupSize },
    } = this.queries;
    if (context.options.scope !== 'subgroup' || !groupSize || !subgroupSize || groupSize[0] % subgroupSize !== 0)
      return undefined;
    if (name === 'local-linear-id') return runOf(subgroupSize);
    if ((name !== 'local-id' && name !== 'global-id') || dimension === undefined) return undefined;
    return dimension === 0 ? runOf(subgroupSize) : UNIFORM;
  }

  private compute(instruction: Instruction): Spread | undefined {
    if (this.queries.of(instruction) !== undefined) return this.ofQuery(instruction);
    if (!this.premises.followsOperands(instruction) || this.givenUp.has(instruction)) return undefined;
    const { assumeDefined } = this.queries.context.options;
    switch (instruction.opcode) {
      case 'phi':
        return this.joined(instruction);
      case 'select':
        return this.premises.isUniform(instruction.condition)
          ? either(this.of(instruction.trueValue), this.of(instruction.falseValue))
          : undefined;
      case 'icmp':
        return isTracked(instruction.left) && this.comparesAlike(instruction) ? UNIFORM : undefined;
      case 'freeze':
        return assumeDefined ? this.of(instruction.value) : undefined;
      case 'sext':
        return this.of(instruction.value);
      case 'zext':
        return this.unsigned(instruction.value);
      case 'trunc':
        return isTracked(instruction.value) ? this.fitted(instruction, this.of(instruction.value)) : undefined;
      default:
        return isBinary(instruction) ? this.ofBinary(instruction, instruction.left, instruction.right) : undefined;
    }
  }

  private joined(phi: InstructionOf<'phi'>): Spread | undefined {
    const isPending = (value: Value): boolean => value.kind === 'instruction' && !this.spreads.has(value);
    const inputs = phi.incoming().flatMap(({ value }) => (isPending(value) ? [] : this.of(value)));
    return inputs.length === 0 ? undefined : inputs.reduce(either, this.spreads.get(phi) ?? inputs[0]);
  }

  private ofBinary(instruction: Instruction, left: Value, right: Value): Spread | undefined {
    const [a, b] = [this.of(left), this.of(right)];
    const constant = right.kind === 'int' ? right.signed : undefined;
    const divisor = constant !== undefined && constant > 1n ? constant : undefined;
    const power = constant !== undefined && constant > 0n && constant < bitsOf(left) ? 1n << constant : undefined;
    const isPositive = this.bounds.of(left).min >= 0n;
    switch (instruction.opcode) {
      case 'add':
        return this.fitted(instruction, sum(a, b));
      case 'sub':
        return this.roundedDown(left, right) ?? this.fitted(instruction, sum(a, scaled(b, -1n)));
      case 'or':
        return this.bounds.promises(instruction, 'disjoint') ||
          this.fillsLowBits(a, right) ||
          this.fillsLowBits(b, left)
          ? sum(a, b)
          : undefined;
      case 'mul':
        return this.fitted(instruction, product(a, b) ?? product(b, a));
      case 'shl':
        return power ? this.fitted(instruction, scaled(a, power)) : undefined;
      case 'ashr':
        return power ? quotient(a, power) : undefined;
      case 'lshr':
        return power ? quotient(this.unsigned(left), power) : undefined;
      case 'udiv':
        return divisor ? quotient(this.unsigned(left), divisor) : undefined;
      case 'sdiv':
        return divisor && isPositive ? quotient(a, divisor) : undefined;
      case 'urem':
        return divisor ? remainder(this.unsigned(left), divisor) : undefined;
      case 'srem':
        return divisor && isPositive ? remainder(a, divisor) : undefined;
      case 'and':
        return constant ? masked(a, constant) : undefined;
      default:
        return undefined;
    }
  }

  /** `x - x % c` is `x / c * c`. */
  private roundedDown(left: Value, right: Value): Spread | undefined {
    if (!isOpcode(right, 'srem') && !isOpcode(right, 'urem')) return undefined;
    if (
      right.left !== left ||
      right.right.kind !== 'int' ||
      right.right.signed <= 1n ||
      !this.premises.followsOperands(right)
    )
      return undefined;
    const [divisor, spread] = [right.right.signed, this.of(left)];
    const isPositive = this.bounds.of(left).min >= 0n;
    const times = isPositive ? quotient(spread, divisor) : isUniform(spread) ? UNIFORM : undefined;
    const rounded = times && scaled(times, divisor);
    return isPositive || right.opcode === 'srem' ? rounded : wrapped(rounded, bitsOf(left));
  }

  /** Whether `low` has only bits that are zero in every value of the spread. */
  private fillsLowBits(spread: Spread, low: Value): boolean {
    const [multiple, { min, max }] = [gcd(spread.step, spread.low), this.bounds.of(low)];
    return isUniform(spread) && min >= 0n && max < (multiple & -multiple);
  }

  private fitted(instruction: Instruction, exact: Spread | undefined): Spread | undefined {
    return this.bounds.neverWraps(instruction) ? exact : wrapped(exact, bitsOf(instruction));
  }

  private unsigned(value: Value): Spread | undefined {
    return this.bounds.of(value).min >= 0n ? this.of(value) : wrapped(this.of(value), bitsOf(value));
  }

  private comparesAlike({ predicate, left, right }: InstructionOf<'icmp'>): boolean {
    const [a, b] = [this.of(left), this.of(right)];
    // Signed and unsigned order differ only by the two signs.
    const hasOneSign = (value: Value, spread: Spread): boolean =>
      this.bounds.of(value).min >= 0n || liesInOneBlock(spread, spread.step);
    if (predicate.startsWith('u') && !(hasOneSign(left, a) && hasOneSign(right, b))) return false;
    const difference = sum(a, scaled(b, -1n));
    const [less, equal, greater] = (['less', 'equal', 'greater'] as const).map((order) =>
      HOLDS_FOR[predicate].includes(order),
    );
    const lowered = { ...difference, low: difference.low - 1n, high: difference.high - 1n };
    return (
      (less === equal || liesInOneBlock(difference, difference.step)) &&
      (equal === greater || liesInOneBlock(lowered, lowered.step))
    );
  }
}

function product(a: Spread, b: Spread): Spread | undefined {
  if (b.step === 0n && isUniform(b)) return scaled(a, b.low);
  return isUniform(a) && isUniform(b) ? { ...UNIFORM, step: gcd(a.step, a.low) * gcd(b.step, b.low) } : undefined;
}

function masked(spread: Spread, mask: bigint): Spread | undefined {
  if (isPowerOfTwo(mask + 1n)) return remainder(spread, mask + 1n);
  const lowestBit = mask & -mask;
  const times = quotient(spread, lowestBit);
  if (times !== undefined && mask === -lowestBit) return scaled(times, lowestBit);
  return isUniform(times) ? { ...UNIFORM, step: lowestBit } : undefined;
}
