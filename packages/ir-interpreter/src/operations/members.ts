/** The operations that pick, replace or rearrange parts of a value, and `freeze`. */
import { elementOf, memberCountOf, memberTypeOf, type Type, type Value } from '@gpuir/ir-core';
import type { Machine } from '../machine/machine.js';
import {
  bitsOf,
  type Datum,
  filled,
  isAnyNan,
  isList,
  type Lane,
  mapLanes,
  maskOf,
  Pointer,
  Undecided,
  undecided,
} from '../values/datum.js';

export function select(condition: Lane, whenTrue: Datum, whenFalse: Datum, type: Type, machine: Machine): Datum {
  if (typeof condition === 'bigint') return condition === 0n ? whenFalse : whenTrue;
  if (!(condition instanceof Undecided)) return filled(type, () => 'poison');
  const [chosen, other] = condition.bits === 0n ? [whenFalse, whenTrue] : [whenTrue, whenFalse];
  return machine.outcomes === 'one' ? chosen : eitherOf(chosen, other, type, machine);
}

/** A value that may come out as either. */
function eitherOf(chosen: Datum, other: Datum, type: Type, machine: Machine): Datum {
  if (isList(chosen) || isList(other)) {
    const others = other as readonly Datum[];
    return (chosen as readonly Datum[]).map((member, index) =>
      eitherOf(member, others[index], memberTypeOf(type, index)!, machine),
    );
  }
  if (chosen === other) return chosen;
  if (chosen === 'poison' || other === 'poison') return 'poison';
  if (chosen instanceof Pointer || other instanceof Pointer) return machine.undefOf(type);
  return undecided(bitsOf(chosen), maskOf(chosen) | maskOf(other) | (bitsOf(chosen) ^ bitsOf(other)));
}

/** Where all outcomes are kept and the machine picks none, a frozen value stays open. */
export function freeze(value: Datum, type: Type, machine: Machine): Datum {
  return mapLanes(value, type, (lane, laneType) => {
    const open = lane === 'poison' ? machine.undefOf(laneType) : lane;
    if (!(open instanceof Undecided) || isAnyNan(open, laneType)) return open;
    machine.choices.frozenLanes++;
    if (machine.chooser.frozenBits === undefined) return open.bits;
    const chosen = machine.chooser.frozenBits(machine.layout.bitSizeOf(laneType));
    return chosen === undefined ? open : (open.bits & ~open.mask) | (chosen & open.mask);
  });
}

/** The lane that an index picks, or undefined if the result is poison. */
export function laneIndexOf(index: Datum, count: number, machine: Machine): number | undefined {
  const bits = index instanceof Undecided && machine.outcomes === 'one' ? index.bits : index;
  return typeof bits === 'bigint' && bits < count ? Number(bits) : undefined;
}

export function insertMember(aggregate: Datum, value: Datum, indices: readonly number[], depth = 0): Datum {
  if (depth === indices.length) return value;
  const members = (aggregate as readonly Datum[]).slice();
  members[indices[depth]] = insertMember(members[indices[depth]], value, indices, depth + 1);
  return members;
}

/** The lane that each entry of a `shufflevector` mask picks, or -1. */
export function shuffleIndicesOf(mask: Value): number[] {
  return Array.from({ length: memberCountOf(mask.type) }, (_, index) => {
    const entry = elementOf(mask, index);
    return entry?.kind === 'int' ? Number(entry.unsigned) : -1;
  });
}
