/**
 * Gives each field of a struct on the stack a slot of its own, where an array in it is indexed by a variable and so keeps
 * the rest from becoming values. It takes an index to stay within its array, as C requires.
 */
import { isLifetimeMarker } from '@gpuir/ir-analysis';
import {
  Builder,
  type Instruction,
  type InstructionOf,
  type IrFunction,
  isAggregateType,
  isNullValue,
  isOpcode,
  memberCountOf,
  memberTypeOf,
  type Type,
  type Value,
} from '@gpuir/ir-core';

type Address = InstructionOf<'getelementptr'>;

/** Returns whether it changed anything. */
export function separateFields(kernel: IrFunction): boolean {
  const before = kernel.editCount;
  const slots = kernel.entry.instructions().filter((each) => each.opcode === 'alloca');
  for (const slot of slots) {
    const { allocatedType: type } = slot;
    const addresses = type.kind === 'struct' && slot.count === undefined ? fieldAddressesOf(slot, type) : undefined;
    const fields = new Map<Value, InstructionOf<'alloca'>>();
    for (const address of addresses ?? []) {
      const [zero, index, ...rest] = address.indexOperands();
      const fieldType = memberTypeOf(type, Number(index.kind === 'int' && index.unsigned))!;
      if (!fields.has(index)) {
        fields.set(index, Builder.before(slot).alloca(fieldType, { addressSpace: slot.addressSpace }));
        slots.push(fields.get(index)!);
      }
      const builder = Builder.before(address);
      const inField =
        rest.length === 0 ? fields.get(index)! : builder.getelementptr(fieldType, fields.get(index)!, [zero, ...rest]);
      address.replaceAllUsesWith(
        inField.type === address.type ? inField : builder.cast('addrspacecast', inField, address.type),
      );
      address.erase();
    }
  }
  return kernel.editCount !== before;
}

/** The users of the pointer and of its casts to other address spaces, less the markers of its lifetime. */
function usersOf(pointer: Instruction): { readonly user: Value; readonly index: number }[] {
  return pointer.uses().flatMap((use) => {
    const { user } = use;
    if (user.kind !== 'instruction') return use;
    if (isLifetimeMarker(user) || (user.opcode === 'bitcast' && user.users().every(isMarker))) return [];
    return user.opcode === 'addrspacecast' && !isOpcode(pointer, 'addrspacecast') ? usersOf(user) : use;
  });
}

const isMarker = (user: Value): boolean => user.kind === 'instruction' && isLifetimeMarker(user);

/** Undefined unless all that is done with the slot is to take the address of a field, and to stay within that. */
function fieldAddressesOf(slot: InstructionOf<'alloca'>, type: Type): Address[] | undefined {
  const users = usersOf(slot).map(({ user }) => user);
  const isField = (user: Value): user is Address =>
    stepsInto(user, type) && user.operandCount > 2 && user.type.kind === 'pointer' && staysWithin(user);
  return users.every(isField) ? users : undefined;
}

function stepsInto(user: Value, type: Type): user is Address {
  return isOpcode(user, 'getelementptr') && user.sourceElementType === type && isNullValue(user.operand(1));
}

function staysWithin(address: Address): boolean {
  let type = address.sourceElementType;
  for (const index of address.indexOperands().slice(1)) {
    const number = index.kind === 'int' ? Number(index.unsigned) : 0;
    if (number >= memberCountOf(type)) return false;
    type = memberTypeOf(type, number)!;
  }
  return address.uses().every(({ user, index }) => {
    if (isOpcode(user, 'load') || (isOpcode(user, 'store') && index === 1)) return user.accessType === type;
    return isAggregateType(type) && stepsInto(user, type) && staysWithin(user);
  });
}
