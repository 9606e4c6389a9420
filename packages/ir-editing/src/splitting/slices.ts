/** Finds which bytes of a stack slot each of its accesses touches. */
import { type Instruction, type InstructionOf, isNullValue, type Type } from '@gpuir/ir-core';
import { hasFixedSize, offsetOf } from '../memory/addresses.js';
import { isLifetimeMarker, transferKindOf } from '../memory/intrinsics.js';

/** One access: a load, a store, a `memset`, or one side of a `memcpy`. */
export interface Slice {
  readonly access: InstructionOf<'load' | 'store' | 'call'>;
  readonly start: number;
  readonly end: number;
  readonly writes: boolean;
  /** What is loaded or stored. Undefined for a call. */
  readonly type: Type | undefined;
}

/** All that is done with a slot's address. */
export interface SlotUses {
  readonly slices: Slice[];
  /** The addresses computed from it and its lifetime markers, each before its users. */
  readonly scaffolding: Instruction[];
  /** The phis and selects that choose between it and other addresses. */
  readonly choices: Set<InstructionOf<'phi' | 'select'>>;
}

const INDEXED = 'it is indexed by a variable';

/** The uses, or else the reason why the slot cannot be taken apart. */
export function usesOf(alloca: InstructionOf<'alloca'>): SlotUses | string {
  if (alloca.count !== undefined) return 'it allocates more than one element';
  if (alloca.getMetadata('dx.precise') !== undefined) return 'it is marked precise';
  if (alloca.flags().length > 0 || !hasFixedSize(alloca.allocatedType)) return 'its layout is not ours to change';
  const { dataLayout } = alloca.type.types.module;
  const size = dataLayout.allocSizeOf(alloca.allocatedType);
  const uses: SlotUses = { slices: [], scaffolding: [], choices: new Set() };
  const transfers = new Set<Instruction>();
  // An offset that depends on a variable is NaN.
  const addresses: [pointer: Instruction, offset: number][] = [[alloca, 0]];
  for (const [pointer, start] of addresses) {
    for (const use of pointer.uses()) {
      const user = use.user as Instruction;
      let slice: Slice | undefined;
      if (user.opcode === 'load' && user.isSimple && !user.hasUses && Number.isNaN(start)) {
        uses.scaffolding.push(user);
      } else if (user.opcode === 'load' || (user.opcode === 'store' && use.index === 1)) {
        const type = user.accessType;
        if (!hasFixedSize(type)) return 'an access has no fixed size';
        slice = { access: user, start, end: start + dataLayout.storeSizeOf(type), writes: use.index === 1, type };
      } else if (user.opcode === 'bitcast' || user.opcode === 'addrspacecast' || user.opcode === 'getelementptr') {
        const offset = user.opcode === 'getelementptr' ? offsetOf(user) : { constant: 0n, terms: [] };
        if (offset === undefined || user.type.kind !== 'pointer') return INDEXED;
        addresses.push([user, offset.terms.length > 0 ? NaN : start + Number(offset.constant)]);
        uses.scaffolding.push(user);
      } else if (user.opcode === 'phi' || user.opcode === 'select') {
        if (Number.isNaN(start)) return INDEXED;
        uses.choices.add(user);
      } else if (user.opcode === 'call' && transferKindOf(user) !== undefined) {
        const length = user.operand(2);
        if (length.kind !== 'int') return 'a copy or a fill has a variable length';
        if (!isNullValue(user.operand(user.argumentCount - 1))) return 'a copy or a fill is volatile';
        if (transfers.has(user)) return 'it is copied on to itself';
        transfers.add(user);
        slice = { access: user, start, end: start + Number(length.unsigned), writes: use.index === 0, type: undefined };
      } else if (isLifetimeMarker(user)) {
        uses.scaffolding.push(user);
      } else {
        return 'its address escapes';
      }
      if (slice !== undefined && (start < 0 || slice.end > size)) return 'an access is out of bounds';
      if (slice !== undefined) uses.slices.push(slice);
    }
  }
  if (!uses.slices.some(({ start }) => Number.isNaN(start))) return uses;
  const isUnseen = ({ access, writes }: Slice): boolean => writes && (access.opcode === 'call' || access.isSimple);
  if (uses.choices.size > 0 || !uses.slices.every(isUnseen)) return INDEXED;
  // Nothing reads the slot, so no byte of any write matters.
  return { ...uses, slices: uses.slices.map((slice) => ({ ...slice, start: 0, end: 0 })) };
}
