/**
 * How a floating-point operation departs from plain IEEE 754: by the function's denormal mode, by which NaN it
 * gives, and by the rounding that its flags or its nature leave open.
 */
import { type DenormalHandling, denormalModeOf, isSubnormal } from '@gpuir/ir-analysis';
import { floatToNumber, type FloatType, type IrFunction, scalarTypeOf, type Type } from '@gpuir/ir-core';
import { unsupported } from '../machine/execution-error.js';
import type { Machine } from '../machine/machine.js';
import { allOnes, isNan, type Lane, nanMaskOf, Undecided } from '../values/datum.js';
import type { Flags } from './arithmetic.js';

/** These only move or test bits, so they keep a NaN's payload and a subnormal number. */
const BIT_MOVERS: readonly string[] = ['fneg', 'select', 'fabs', 'copysign', 'is.fpclass', 'expect'];

/** These never round, so no flag lets their result move. */
// prettier-ignore
const EXACT: readonly string[] = [
  ...BIT_MOVERS, 'fcmp', 'fpext', 'floor', 'ceil', 'trunc', 'round', 'roundeven', 'rint', 'nearbyint', 'canonicalize',
  'minnum', 'maxnum', 'minimum', 'maximum', 'minimumnum', 'maximumnum',
];

/** These may be fused or not, or come from a library that is not correctly rounded. */
// prettier-ignore
const APPROXIMATE: readonly string[] = [
  'fmuladd', 'sin', 'cos', 'sincos', 'tan', 'asin', 'acos', 'atan', 'atan2', 'sinh', 'cosh', 'tanh', 'exp', 'exp2',
  'exp10', 'log', 'log2', 'log10', 'pow', 'powi',
];

const SMALLEST_NORMALS: Partial<Record<FloatType['format'], number>> = { half: 2 ** -14, double: 2 ** -1022 };

/** The rules of one instruction, for each of its lanes. */
export class FloatLatitude {
  readonly keepsNans: boolean;
  private readonly mayRound: boolean;
  /** Whether it may be regrouped with its neighbours, rather than only fused with one. */
  private readonly mayRegroup: boolean;
  private readonly ignoresZeroSign: boolean;
  private readonly modes = new Map<Type, { readonly input: DenormalHandling; readonly output: DenormalHandling }>();

  /** `operation` is an opcode, or an intrinsic's name. `types` are those of its operands and its result. */
  constructor(
    private readonly operation: string,
    private readonly flags: Flags,
    fn: IrFunction | undefined,
    types: readonly Type[],
  ) {
    this.keepsNans = BIT_MOVERS.includes(operation);
    this.mayRound = (flags.mayRound && !EXACT.includes(operation)) || APPROXIMATE.includes(operation);
    this.mayRegroup = (['reassoc', 'arcp', 'afn'] as const).some((flag) => flags.hasFlag(flag));
    this.ignoresZeroSign = flags.hasFlag('nsz');
    for (const type of fn === undefined || this.keepsNans ? [] : types.map(scalarTypeOf)) {
      const mode = type.kind === 'float' ? denormalModeOf(fn!, type) : undefined;
      if (mode && (mode.input !== 'ieee' || mode.output !== 'ieee')) this.modes.set(type, mode);
    }
  }

  /** Whether `operand` and `result` would change nothing on this machine. */
  isPlainOn(machine: Machine): boolean {
    return machine.outcomes === 'strict' && this.modes.size === 0;
  }

  /** The operand as the operation sees it. */
  operand<T extends Lane>(lane: T, type: Type, machine: Machine): T | bigint {
    if (type.kind !== 'float' || typeof lane !== 'bigint') return lane;
    return this.disturbed(this.flushed(lane, type, 'input', machine), type, machine);
  }

  /** The result, opened up as far as the operation allows. `operands` are those of the result's type. */
  result(lane: Lane, operands: readonly Lane[], type: Type, machine: Machine): Lane {
    if (type.kind !== 'float') return lane;
    if (machine.outcomes !== 'strict') this.noteChoices(lane, operands, type, machine);
    if (typeof lane !== 'bigint') return lane;
    const bits = this.disturbed(this.flushed(lane, type, 'output', machine), type, machine);
    const isOpenNan = machine.outcomes === 'every' && !this.keepsNans && isNan(bits, type);
    return isOpenNan ? new Undecided(bits, nanMaskOf(type)) : bits;
  }

  private flushed(bits: bigint, type: FloatType, side: 'input' | 'output', machine: Machine): bigint {
    const handling = this.modes.get(type)?.[side] ?? 'ieee';
    if (handling === 'ieee' || !isSubnormal(type, bits)) return bits;
    if (handling === 'dynamic') unsupported('a subnormal number meets a denormal mode that is only known at run time');
    if (this.operation !== 'fcmp') machine.choices.hasFlushed = true;
    return handling === 'preserve-sign' ? bits & signBitOf(type) : 0n;
  }

  private disturbed(bits: bigint, type: FloatType, { chooser }: Machine): bigint {
    if (chooser.roundingError === undefined) return bits;
    const magnitude = bits & allOnes(type.bits - 1);
    if (magnitude === 0n) return this.ignoresZeroSign && chooser.roundingError() > 0 ? bits ^ signBitOf(type) : bits;
    if (!this.mayRound) return bits;
    const moved = magnitude + BigInt(chooser.roundingError());
    const staysFinite =
      moved > 0n && [magnitude, moved].every((each) => Number.isFinite(floatToNumber(type.format, each)));
    return staysFinite ? (bits ^ magnitude) | moved : bits;
  }

  private noteChoices(result: Lane, operands: readonly Lane[], type: FloatType, { choices }: Machine): void {
    choices.floatTypes.add(type);
    choices.usedFlags ||= this.flags.mayRound || this.ignoresZeroSign;
    choices.mayRound ||= this.mayRound || choices.usedFlags;
    if (!this.mayRound || choices.isUnbounded || operands.includes('poison')) return;
    const [size, ...sizes] = [result, ...operands].map((lane) =>
      typeof lane === 'bigint' ? Math.abs(floatToNumber(type.format, lane)) : NaN,
    );
    const overflows = !Number.isFinite(size) && (this.mayRegroup || sizes.every(Number.isFinite));
    const isSum = this.operation === 'fadd' || this.operation === 'fsub';
    const underflows = size < (SMALLEST_NORMALS[type.format] ?? 2 ** -126) && !isSum && !sizes.includes(0);
    choices.isUnbounded = overflows || (this.mayRegroup && (underflows || !sizes.every(Number.isFinite)));
  }
}

function signBitOf(type: FloatType): bigint {
  return 1n << BigInt(type.bits - 1);
}
