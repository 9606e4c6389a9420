/** What attributes and metadata promise of a value. A broken promise gives poison, or is undefined behavior. */
import { computeIntrinsic } from '@gpuir/ir-analysis';
import type { Attribute, AttributeSet, Instruction, Type } from '@gpuir/ir-core';
import { undefinedBehavior } from '../machine/execution-error.js';
import type { Machine } from '../machine/machine.js';
import { bitsOf, type Datum, isAnyNan, type Lane, mapLanes, Pointer, Undecided } from '../values/datum.js';

/** Gives the value back, with poison in each lane that breaks a promise. */
export type Guarantee = (value: Datum, machine: Machine) => Datum;

type LaneGuarantee = (lane: Lane, type: Type, machine: Machine) => Lane;

/** The bit of each class in the mask of `llvm.is.fpclass`. */
/** A promise about a number. With undef in it, some outcome may break the promise. */
function holding(test: (bits: bigint, type: Type) => boolean): LaneGuarantee {
  return (lane, type, machine) => {
    if (lane === 'poison' || lane instanceof Pointer) return lane;
    if (lane instanceof Undecided && machine.outcomes !== 'one' && !isAnyNan(lane, type)) {
      return machine.outcomes === 'every' ? 'poison' : lane;
    }
    return test(bitsOf(lane), type) ? lane : 'poison';
  };
}

/** `bounds` holds pairs of a lowest value and one past the highest, and each may wrap. */
function inRanges(bounds: readonly bigint[]): LaneGuarantee {
  return holding((bits, type) => {
    const above = (value: bigint, low: bigint): bigint =>
      BigInt.asUintN(type.kind === 'integer' ? type.bits : 0, value - low);
    return bounds.some((low, i) => i % 2 === 0 && above(bits, low) < above(bounds[i + 1], low));
  });
}

function aligned(alignment: bigint): LaneGuarantee {
  const ofAddress = holding((bits) => bits % alignment === 0n);
  return (lane, type, machine) => {
    if (!(lane instanceof Pointer)) return ofAddress(lane, type, machine);
    return machine.memory.isAligned(lane, Number(alignment)) ? lane : 'poison';
  };
}

function dereferenceable(size: bigint, mayBeNull: boolean): LaneGuarantee {
  return (lane, _, machine) => {
    if (!(mayBeNull && lane === 0n)) machine.memory.check(lane, Number(size), 1, 'load');
    return lane;
  };
}

const defined: LaneGuarantee = (lane, type) => {
  const isUndef = lane instanceof Undecided && !isAnyNan(lane, type);
  if (lane === 'poison' || isUndef) undefinedBehavior(`a value marked noundef is ${isUndef ? 'undef' : 'poison'}`);
  return lane;
};

/** In the order in which they apply, so that `noundef` sees the poison of the others. */
const PROMISES: Readonly<Record<string, (numbers: readonly bigint[]) => LaneGuarantee>> = {
  range: inRanges,
  nonnull: () => holding((bits) => bits !== 0n),
  align: ([alignment]) => aligned(alignment),
  nofpclass: (classes) => {
    const mask = classes.reduce((all, each) => all | each, 0n);
    return holding(
      (bits, type) => type.kind !== 'float' || computeIntrinsic('is.fpclass', type, [bits, mask], type.types.i1) !== 1n,
    );
  },
  dereferenceable: ([size]) => dereferenceable(size, false),
  dereferenceable_or_null: ([size]) => dereferenceable(size, true),
  noundef: () => defined,
};

function combine(type: Type, numbersOf: (name: string) => (readonly bigint[])[]): Guarantee | undefined {
  const checks = Object.entries(PROMISES).flatMap(([name, make]) => numbersOf(name).map(make));
  if (checks.length === 0) return undefined;
  return (value, machine) =>
    mapLanes(value, type, (lane, laneType) => checks.reduce((each, check) => check(each, laneType, machine), lane));
}

function numbersIn(attribute: Attribute): bigint[] {
  if (attribute.form === 'range') return [attribute.start, attribute.end];
  if (attribute.form === 'nofpclass') return [BigInt(attribute.classes)];
  return attribute.form === 'integer' ? [attribute.value] : [];
}

/** Of a parameter or a result that has all these sets. Undefined if they promise nothing. */
export function guaranteeOfAttributes(sets: readonly AttributeSet[], type: Type): Guarantee | undefined {
  // On a `byval` pointer, `align` is that of the copy.
  const isCopied = sets.some((set) => set.has('byval'));
  return combine(type, (name) =>
    name === 'align' && isCopied ? [] : sets.flatMap((set) => set.get(name) ?? []).map(numbersIn),
  );
}

/** Of the result of a load or a call. */
export function guaranteeOfMetadata(instruction: Instruction): Guarantee | undefined {
  return combine(instruction.type, (name) => {
    const operands = instruction.getMetadata(name)?.operands;
    return operands
      ? [operands.flatMap((each) => (each?.kind === 'value' && each.value.kind === 'int' ? each.value.unsigned : []))]
      : [];
  });
}
