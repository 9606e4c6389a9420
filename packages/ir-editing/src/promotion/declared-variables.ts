/** Keeps source variables visible when their slot goes: a declaration becomes a debug value at each store and phi. */
import {
  type BasicBlock,
  Builder,
  type Instruction,
  type InstructionOf,
  type MetadataNode,
  poison,
  type Value,
} from '@gpuir/ir-core';
import type { DebugUsers } from '../debug-info/debug-users.js';
import { bitSizeOf, fragmentOf, operationsOf } from '../debug-info/expressions.js';
import type { Slot } from './slots.js';

export class DeclaredVariables {
  private readonly starts = new Map<BasicBlock, Instruction | undefined>();

  constructor(private readonly debugUsers: DebugUsers) {}

  /** Call this while the slot's stores are still there. `phis` are those made for it. */
  describe({ alloca, accesses }: Slot, phis: readonly InstructionOf<'phi'>[]): void {
    for (const declaration of this.debugUsers.of(alloca)) {
      if (declaration.kind !== 'declare') continue;
      const { variable, expression, location } = declaration;
      if (variable && expression && location) {
        const isKnown = valueDescribes(variable, expression, alloca);
        const state = (builder: Builder, value: Value): void =>
          builder.debugValue(isKnown ? value : poison(value.type), variable, expression, location);
        // Phis come first, since a store may stand at the very place where its block's phi is described.
        for (const phi of phis) {
          const start = this.startOf(phi.parent);
          // Ahead of the debug records that open the block, which may give the variable a later value.
          if (start !== undefined) state(Builder.after(start.previous!), phi);
        }
        for (const access of accesses) if (access.opcode === 'store') state(Builder.before(access), access.value);
      }
      declaration.erase();
    }
  }

  /** Kept, since finding it passes every phi. A block that is only a `catchswitch` has no room for a debug value. */
  private startOf(block: BasicBlock): Instruction | undefined {
    let start = this.starts.get(block);
    if (start === undefined || start.isErased) this.starts.set(block, (start = block.firstInsertionPoint));
    return start;
  }
}

/** Whether the declaration's expression, which is about the slot's address, is as true of the value in the slot. */
function valueDescribes(variable: MetadataNode, expression: MetadataNode, alloca: InstructionOf<'alloca'>): boolean {
  const operations = operationsOf(expression);
  // The slot holds the variable's address, and a debug value that ends in a dereference says just that.
  if (operations.length === 1 && operations[0].name === 'DW_OP_deref') return true;
  if (operations.length > 0) return false;
  const type = alloca.allocatedType;
  const bits = fragmentOf(expression)?.size ?? bitSizeOf(variable);
  if (bits === undefined || (type.kind === 'vector' && type.scalable)) return true;
  return bits <= 8 * type.types.module.dataLayout.allocSizeOf(type);
}
