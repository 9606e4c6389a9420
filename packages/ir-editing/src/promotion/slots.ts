/** Decides whether an alloca can be promoted, and sorts its users. */
import { type Instruction, type InstructionOf, isNullValue } from '@gpuir/ir-core';
import { isLifetimeMarker } from '../memory/intrinsics.js';

export type Access = InstructionOf<'load' | 'store'>;

/** An alloca that can be promoted, with all its users. */
export interface Slot {
  readonly alloca: InstructionOf<'alloca'>;
  readonly accesses: Access[];
  /** Lifetime markers, and the casts that only they use, each after its users. */
  readonly markers: Instruction[];
}

/** The slot, or else the reason why the alloca must stay. */
export function slotOf(alloca: InstructionOf<'alloca'>): Slot | string {
  if (alloca.count !== undefined) return 'it allocates more than one element';
  // DXC later marks as precise all that is stored here, which it can only do while the slot exists.
  if (alloca.getMetadata('dx.precise') !== undefined) return 'it is marked precise';
  const slot: Slot = { alloca, accesses: [], markers: [] };
  for (const { user, index } of alloca.uses()) {
    if (user.kind !== 'instruction') continue;
    if (user.opcode === 'load' || (user.opcode === 'store' && index === 1)) {
      if (user.isVolatile) return 'an access is volatile';
      if (user.accessType !== alloca.allocatedType) return 'it is accessed as another type';
      slot.accesses.push(user);
    } else if (isLifetimeMarker(user)) {
      slot.markers.push(user);
    } else if (keepsAddress(user)) {
      const markers = user.users();
      if (!markers.every(isLifetimeMarker)) return 'it is reached through another pointer';
      for (const marker of markers) slot.markers.push(marker);
      slot.markers.push(user);
    } else {
      return user.opcode === 'getelementptr' ? 'it is reached through another pointer' : 'its address escapes';
    }
  }
  return slot;
}

function keepsAddress(user: Instruction): boolean {
  if (user.opcode === 'getelementptr') return user.indexOperands().every(isNullValue);
  return user.opcode === 'bitcast' || user.opcode === 'addrspacecast';
}
