/** Makes an atomic instruction again with another scope. */
import type { Builder, Instruction, InstructionOf } from '@gpuir/ir-core';

/** The instructions that may be atomic. */
export const ATOMIC_OPCODES = ['load', 'store', 'fence', 'atomicrmw', 'cmpxchg'] as const;

/** One of those. */
export type Atomic = InstructionOf<(typeof ATOMIC_OPCODES)[number]>;

export function withSyncScope(atomic: Atomic, builder: Builder, syncScope: string): Instruction {
  if (atomic.opcode === 'fence') return builder.fence(atomic.ordering, syncScope);
  const { ordering, pointer, writtenAlignment: alignment } = atomic;
  const options = { ordering, syncScope, alignment, flags: atomic.flags() };
  switch (atomic.opcode) {
    case 'load':
      return builder.load(atomic.type, pointer, options);
    case 'store':
      return builder.store(atomic.value, pointer, options);
    case 'atomicrmw':
      return builder.atomicrmw(atomic.operation, pointer, atomic.value, options);
    case 'cmpxchg':
      return builder.cmpxchg(pointer, atomic.expected, atomic.value, {
        ...options,
        failureOrdering: atomic.failureOrdering,
      });
  }
}
