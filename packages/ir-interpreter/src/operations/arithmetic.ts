/**
 * Arithmetic on one lane. The numbers come from `ir-analysis`, as the folder's do; this adds how far undef
 * spreads, which is bit by bit where that is easy to tell and everywhere where it is not.
 */
import {
  computeBinary,
  computeCast,
  computeComparison,
  computeNegation,
  type Flagged,
  type NumberType,
} from '@gpuir/ir-analysis';
import type { BinaryOpcode, CastOpcode, Flag, FloatPredicate, IntegerPredicate } from '@gpuir/ir-core';
import { undefinedBehavior, unsupported } from '../machine/execution-error.js';
import type { Machine } from '../machine/machine.js';
import { allOnes, type Bits, bitsOf, isAnyNan, maskOf, type Undecided, undecided } from '../values/datum.js';

type Defined = bigint | Undecided;

/** An instruction's flags, kept apart from it. */
export interface Flags extends Flagged {
  /** Whether one of them can make the result poison. */
  readonly canPoison: boolean;
  /** Whether they let a compiler round differently, or lose the sign of a zero. */
  readonly mayRound: boolean;
}

const ROUNDING_FLAGS: readonly Flag[] = ['reassoc', 'arcp', 'contract', 'afn'];
const HARMLESS_FLAGS: readonly Flag[] = [...ROUNDING_FLAGS, 'nsz', 'tail', 'musttail', 'notail'];
const knownFlags = new Map<string, Flags>();

export function flagsOf(owner: { flags(): Flag[] }): Flags {
  const names = owner.flags();
  let flags = knownFlags.get(names.join());
  if (flags === undefined) {
    const all = new Set<Flag>(names);
    if (all.has('fast')) for (const flag of [...ROUNDING_FLAGS, 'nnan', 'ninf', 'nsz'] as const) all.add(flag);
    if (all.has('inbounds')) all.add('nusw');
    const canPoison = names.some((name) => !HARMLESS_FLAGS.includes(name));
    flags = { hasFlag: (flag) => all.has(flag), canPoison, mayRound: ROUNDING_FLAGS.some((flag) => all.has(flag)) };
    knownFlags.set(names.join(), flags);
  }
  return flags;
}

/** A NaN whose payload is open is as good as any other NaN to arithmetic. */
export function asOperand(lane: Defined, type: NumberType): Defined {
  return isAnyNan(lane, type) ? bitsOf(lane) : lane;
}

/**
 * The result of an operation on undef: `outcome` with `mask` open, or poison if some choice may give that.
 * `isExact` says that each bit of the mask can be either, whatever the others are.
 */
export function spread(
  outcome: bigint | 'poison',
  mask: bigint,
  canPoison: boolean,
  machine: Machine,
  isExact = false,
): Bits {
  if (canPoison && machine.outcomes === 'every') return 'poison';
  if (machine.outcomes === 'one' && (canPoison || !isExact)) return outcome;
  return undecided(outcome === 'poison' ? 0n : outcome, mask);
}

function known<T>(result: T | undefined, type: NumberType): T {
  return result ?? unsupported(`arithmetic on ${type} cannot be run`);
}

const DIVISIONS: readonly BinaryOpcode[] = ['udiv', 'sdiv', 'urem', 'srem'];
const BITWISE: readonly BinaryOpcode[] = ['and', 'or', 'xor'];
const SHIFTS: readonly BinaryOpcode[] = ['shl', 'lshr', 'ashr'];

export function binary(
  opcode: BinaryOpcode,
  type: NumberType,
  left: Bits,
  right: Bits,
  flags: Flags,
  machine: Machine,
): Bits {
  if (typeof left === 'bigint' && typeof right === 'bigint') {
    const result = known(computeBinary(opcode, type, left, right, flags), type);
    if (result !== 'undefined-behavior') return result;
    return undefinedBehavior(right === 0n ? 'a division by zero' : 'a signed division overflows');
  }
  if (DIVISIONS.includes(opcode)) {
    right = machine.decide(right, 'a division by');
    if (right === 0n) undefinedBehavior('a division by zero');
  }
  if (left === 'poison' || right === 'poison') return 'poison';
  const [a, b] = [left, right].map((lane) => machine.useOf(asOperand(lane, type), type.bits));
  const outcome = binary(opcode, type, bitsOf(a), bitsOf(b), flags, machine) as bigint | 'poison';
  if (typeof a === 'bigint' && typeof b === 'bigint') return outcome;
  const canPoison = flags.canPoison || (SHIFTS.includes(opcode) && (bitsOf(b) | maskOf(b)) >= type.bits);
  const isExact = BITWISE.includes(opcode) || ((opcode === 'shl' || opcode === 'lshr') && typeof b === 'bigint');
  return spread(outcome, openBitsOf(opcode, type, a, b) & allOnes(type.bits), canPoison, machine, isExact);
}

function openBitsOf(opcode: BinaryOpcode, type: NumberType, left: Defined, right: Defined): bigint {
  const [a, b] = [maskOf(left), maskOf(right)];
  const either = a | b;
  if (opcode === 'and') return either & (a | bitsOf(left)) & (b | bitsOf(right));
  if (opcode === 'or') return either & (a | ~bitsOf(left)) & (b | ~bitsOf(right));
  if (opcode === 'xor') return either;
  // A carry only travels upwards, and a known factor moves the open bits up by its trailing zeros.
  const factor = typeof left === 'bigint' ? left : typeof right === 'bigint' ? right : undefined;
  if (opcode === 'mul' && factor !== undefined) return (either | -either) * (factor & -factor);
  if (opcode === 'add' || opcode === 'sub' || opcode === 'mul') return either | -either;
  const shifted =
    SHIFTS.includes(opcode) && typeof right === 'bigint' ? computeBinary(opcode, type, a, right) : undefined;
  return typeof shifted === 'bigint' ? shifted : -1n;
}

export function negation(type: NumberType & { kind: 'float' }, value: Bits, flags: Flags, machine: Machine): Bits {
  if (value === 'poison') return value;
  const outcome = known(computeNegation(type, bitsOf(value), flags), type);
  return typeof value === 'bigint' ? outcome : spread(outcome, value.mask, flags.canPoison, machine);
}

export function comparison(
  predicate: IntegerPredicate | FloatPredicate,
  type: NumberType,
  left: Bits,
  right: Bits,
  flags: Flags,
  machine: Machine,
): Bits {
  if (left === 'poison' || right === 'poison') return 'poison';
  const a = typeof left === 'bigint' ? left : machine.useOf(asOperand(left, type), type.bits);
  const b = typeof right === 'bigint' ? right : machine.useOf(asOperand(right, type), type.bits);
  const outcome = known(computeComparison(predicate, type, bitsOf(a), bitsOf(b), flags), type);
  if (typeof a === 'bigint' && typeof b === 'bigint') return outcome;
  return spread(
    outcome,
    type.kind === 'integer' && isDecided(predicate, type, a, b) ? 0n : 1n,
    flags.canPoison,
    machine,
    type.kind === 'integer',
  );
}

/** Whether the defined bits alone decide a comparison of integers. */
function isDecided(
  predicate: IntegerPredicate | FloatPredicate,
  type: NumberType,
  left: Defined,
  right: Defined,
): boolean {
  if (predicate === 'eq' || predicate === 'ne')
    return ((bitsOf(left) ^ bitsOf(right)) & ~(maskOf(left) | maskOf(right))) !== 0n;
  const sign = predicate[0] === 's' ? 1n << BigInt(type.bits - 1) : 0n;
  const least = (value: Defined): bigint => ((bitsOf(value) ^ sign) & ~maskOf(value)) ^ sign;
  const most = (value: Defined): bigint => least(value) ^ maskOf(value);
  const compare = (a: bigint, b: bigint): unknown => computeComparison(predicate, type, a, b);
  return compare(least(left), most(right)) === compare(most(left), least(right));
}

const KEEPS_BITS: readonly CastOpcode[] = ['trunc', 'zext', 'sext', 'ptrtoint', 'ptrtoaddr', 'inttoptr'];

export function cast(
  opcode: CastOpcode,
  from: NumberType,
  to: NumberType,
  value: Bits,
  flags: Flags,
  machine: Machine,
): Bits {
  if (value === 'poison') return value;
  const outcome = known(computeCast(opcode, from, to, bitsOf(value), flags), from);
  if (typeof value === 'bigint' || isAnyNan(value, from)) return outcome;
  const mask = KEEPS_BITS.includes(opcode) ? (computeCast(opcode, from, to, value.mask) as bigint) : allOnes(to.bits);
  const canPoison = flags.canPoison || opcode === 'fptoui' || opcode === 'fptosi';
  return spread(outcome, mask, canPoison, machine, opcode === 'trunc' || opcode === 'zext');
}
