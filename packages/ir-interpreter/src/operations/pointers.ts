/** `getelementptr`, and comparisons of pointers. */
import {
  type IntegerPredicate,
  type PointerType,
  scalarTypeOf,
  splatValueOf,
  type Type,
  type Value,
} from '@gpuir/ir-core';
import type { Machine } from '../machine/machine.js';
import { type Bits, bitsOf, type Lane, Pointer, Undecided } from '../values/datum.js';
import { comparison, type Flags } from './arithmetic.js';

/** What one index adds: `fixed` for a field, else the index, of `width` bits, times `scale`. */
interface Term {
  readonly fixed: bigint | undefined;
  readonly scale: bigint;
  readonly width: number;
}

function termsOf(sourceType: Type, indices: readonly Value[]): Term[] {
  const layout = sourceType.types.module.dataLayout;
  let type = sourceType;
  return indices.map((index, position) => {
    const width = layout.bitSizeOf(scalarTypeOf(index.type));
    const constant = splatValueOf(index) ?? index;
    if (position > 0 && type.kind === 'struct' && constant.kind === 'int') {
      const fixed = BigInt(layout.fieldOffsetsOf(type)[Number(constant.unsigned)]);
      type = type.fields[Number(constant.unsigned)];
      return { fixed, scale: 0n, width };
    }
    if (position > 0 && (type.kind === 'array' || type.kind === 'vector')) type = type.element;
    return { fixed: undefined, scale: BigInt(layout.allocSizeOf(type)), width };
  });
}

/** One lane of a `getelementptr`. Its flags are checked after each index, as LLVM defines them. */
export function elementPointer(
  type: PointerType,
  sourceType: Type,
  indices: readonly Value[],
  flags: Flags,
): (lanes: readonly Lane[], machine: Machine) => Lane {
  const layout = type.types.module.dataLayout;
  const terms = termsOf(sourceType, indices);
  const [indexWidth, pointerWidth] = [layout.indexBits(type.addressSpace), layout.bitSizeOf(type)];
  const limit = 1n << BigInt(indexWidth - 1);
  const [inBounds, noSignedWrap, noUnsignedWrap] = [
    flags.hasFlag('inbounds'),
    flags.hasFlag('nusw'),
    flags.hasFlag('nuw'),
  ];
  return (lanes, machine) => {
    const { memory } = machine;
    const base = lanes[0];
    if (base === 'poison') return base;
    const start = base instanceof Pointer ? base.offset : bitsOf(base);
    let offset = start;
    let isOpen = base instanceof Undecided;
    for (let i = 0; i < terms.length; i++) {
      const index = lanes[i + 1] as Bits;
      if (index === 'poison') return index;
      isOpen ||= typeof index !== 'bigint';
      if (index === 0n) continue;
      const { fixed, scale, width } = terms[i];
      const added = fixed ?? BigInt.asIntN(width, bitsOf(index)) * scale;
      if (added === 0n) continue;
      offset += added;
      if (isOpen && machine.outcomes !== 'one') continue;
      if ((noSignedWrap && (added >= limit || added < -limit)) || (noUnsignedWrap && added < 0n)) return 'poison';
      if (
        inBounds &&
        !(base instanceof Pointer
          ? memory.spans(base.allocation, start) && memory.spans(base.allocation, offset)
          : start !== 0n || type.addressSpace !== 0)
      ) {
        return 'poison';
      }
    }
    if (isOpen && machine.outcomes !== 'one')
      return flags.canPoison && machine.outcomes === 'every' ? 'poison' : machine.undefOf(type);
    if (offset === start) return base;
    if (!(base instanceof Pointer)) return BigInt.asUintN(pointerWidth, offset);
    return new Pointer(base.allocation, BigInt.asIntN(indexWidth, offset), base.basis);
  };
}

/** Compares without looking at addresses where the answer does not depend on them. */
export function comparePointers(
  predicate: IntegerPredicate,
  type: Type,
  left: Lane,
  right: Lane,
  flags: Flags,
  machine: Machine,
): Bits {
  const integer = type.types.integer(machine.layout.bitSizeOf(type));
  const compare = (a: Bits, b: Bits): Bits => comparison(predicate, integer, a, b, flags, machine);
  const isInside = (lane: Lane): lane is Pointer =>
    lane instanceof Pointer && lane.offset >= lane.allocation.start && lane.offset <= lane.allocation.size;
  if (isInside(left) && isInside(right) && left.allocation === right.allocation) {
    return compare(BigInt(left.offset > right.offset), BigInt(right.offset > left.offset));
  }
  const areDistinct = (isInside(left) && (isInside(right) || right === 0n)) || (left === 0n && isInside(right));
  if (areDistinct && (predicate === 'eq' || predicate === 'ne')) return compare(0n, 1n);
  return compare(machine.bitsOf(left, type), machine.bitsOf(right, type));
}
