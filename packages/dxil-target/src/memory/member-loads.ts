/** Tells whether the loads from a local array see only its members, or may also see the padding between them. */
import { constantOffsetOf, type ElementPointer, isElementPointer, memberAt, pointerSourceOf } from '@gpuir/ir-analysis';
import { type ArrayType, constantInt, type InstructionOf, isOpcode, type Type, type Value } from '@gpuir/ir-core';

/** The offsets within one element that a pointer may have: `offset` plus any multiple of `step`. */
interface Places {
  readonly offset: number;
  readonly step: number;
}

/** Whether every load that stays within the array reads a whole member as its own type, whatever its indices are. */
export function loadsOnlyMembers(alloca: InstructionOf<'alloca'>, type: ArrayType): boolean {
  const size = type.types.module.dataLayout.allocSizeOf(type.element);
  if (size === 0) return false;
  const pointers = new Map<Value, Places>([[alloca, { offset: 0, step: size }]]);
  for (const [pointer, places] of pointers) {
    for (const user of pointer.users()) {
      if (pointerSourceOf(user) === pointer)
        pointers.set(user, isElementPointer(user) ? placesAfter(user, places) : places);
      else if (isOpcode(user, 'load') && !isMemberEverywhere(type.element, size, places, user.type)) return false;
    }
  }
  return true;
}

function placesAfter(gep: ElementPointer, places: Places): Places {
  const operands = gep.operands();
  const unknown = [...operands.keys()].filter((i) => i > 0 && operands[i].kind !== 'int');
  const { i32 } = gep.type.types;
  const offsetWithOneAt = (position?: number): number =>
    constantOffsetOf(
      gep,
      operands.map((operand, i) => (unknown.includes(i) ? constantInt(i32, Number(i === position)) : operand)),
    ) ?? NaN;
  const start = offsetWithOneAt();
  const strides = unknown.map((i) => Math.abs(offsetWithOneAt(i) - start));
  if (![start, ...strides].every((bytes) => Math.abs(bytes) < 2 ** 31)) return { offset: 0, step: 1 };
  // Without `inbounds` a product may wrap round, which keeps only the stride's power of two.
  const steps = gep.flags().includes('inbounds') ? strides : strides.map((stride) => stride & -stride);
  const step = steps.reduce(greatestCommonDivisor, places.step);
  return { offset: (((places.offset + start) % step) + step) % step, step };
}

function isMemberEverywhere(element: Type, size: number, { offset, step }: Places, loaded: Type): boolean {
  for (let at = offset; at < size; at += step) if (memberAt(element, at, loaded) === undefined) return false;
  return true;
}

function greatestCommonDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestCommonDivisor(b, a % b);
}
