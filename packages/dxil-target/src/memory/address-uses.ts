/** Finds everything that is done with an object's address, and at which byte offset. */
import { constantOffsetOf, intrinsicNameOf, isElementPointer, pointerSourceOf } from '@gpuir/ir-analysis';
import type { InstructionOf, Use, User, Value } from '@gpuir/ir-core';

/** A use of a pointer into the object, other than to derive another such pointer. */
export interface AddressUse extends Use {
  /** From the start of the object; undefined if it is not constant. */
  readonly offset: number | undefined;
  /** Whether a cast lies between the object and this use. */
  readonly isCast: boolean;
}

/** What `addressUsesOf` finds. */
export interface AddressUses {
  readonly uses: readonly AddressUse[];
  /** The casts on the way to them, each before those that are derived from it. */
  readonly casts: readonly User[];
}

/** Follows GEPs and casts, be they instructions or constants. Each has one source, so the walk meets no cycle. */
export function addressUsesOf(object: Value): AddressUses {
  const uses: AddressUse[] = [];
  const casts: User[] = [];
  const pointers = [{ pointer: object, offset: 0 as number | undefined, isCast: false }];
  for (const { pointer, offset, isCast } of pointers) {
    for (const { user, index } of pointer.uses()) {
      if (user.type.kind !== 'pointer' || pointerSourceOf(user) !== pointer) {
        uses.push({ user, index, offset, isCast });
      } else if (isElementPointer(user)) {
        pointers.push({ pointer: user, offset: sumOf(offset, constantOffsetOf(user)), isCast });
      } else {
        casts.push(user);
        const keepsOffset = pointer.type.kind === 'pointer' && pointer.type.addressSpace === user.type.addressSpace;
        pointers.push({ pointer: user, offset: keepsOffset ? offset : undefined, isCast: true });
      }
    }
  }
  return { uses, casts };
}

function sumOf(a: number | undefined, b: number | undefined): number | undefined {
  return a !== undefined && b !== undefined && Number.isSafeInteger(a + b) ? a + b : undefined;
}

const BLOCK_WRITES: ReadonlySet<string | undefined> = new Set([
  'memcpy',
  'memcpy.inline',
  'memmove',
  'memset',
  'memset.inline',
]);

/**
 * Whether the value is a `memcpy`, `memmove` or `memset` that is not volatile. In every LLVM release its arguments
 * start with the destination, the source or the byte, and the length, and end with the volatile flag.
 */
export function isSimpleBlockWrite(value: Value): value is InstructionOf<'call'> {
  if (value.kind !== 'instruction' || value.opcode !== 'call' || !BLOCK_WRITES.has(intrinsicNameOf(value)))
    return false;
  const volatile = value.argumentCount < 4 ? undefined : value.operand(value.argumentCount - 1);
  return volatile?.kind === 'int' && volatile.unsigned === 0n;
}
