/** Keeps source variables visible when their slot goes: a declaration becomes a debug value at each store and phi. */
import {
  type BasicBlock,
  Builder,
  type DebugVariableUse,
  debugVariableUses,
  type Instruction,
  type InstructionOf,
  type IrFunction,
  type MetadataNode,
  poison,
  type Value,
} from '@gpuir/ir-core';
import { fragmentOf, keywordOf, operationsOf } from '../editing/debug-expressions.js';
import type { Slot } from './slots.js';

export class DeclaredVariables {
  private readonly declarations = new Map<Value, DebugVariableUse[]>();
  private readonly starts = new Map<BasicBlock, Instruction | undefined>();

  constructor(fn: IrFunction) {
    const { module } = fn;
    if (module.getNamedMetadata('llvm.dbg.cu').length === 0 && !module.getFunction('llvm.dbg.declare')) return;
    for (const use of debugVariableUses(fn)) {
      if (use.kind !== 'declare' || use.values.length !== 1) continue;
      const known = this.declarations.get(use.values[0]);
      if (known === undefined) this.declarations.set(use.values[0], [use]);
      else known.push(use);
    }
  }

  /** Call this while the slot's stores are still there. `phis` are those made for it. */
  describe({ alloca, accesses }: Slot, phis: readonly InstructionOf<'phi'>[]): void {
    for (const declaration of this.declarations.get(alloca) ?? []) {
      const { variable, expression, location } = declaration;
      if (location !== undefined) {
        const isKnown = valueDescribes(declaration, alloca);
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
function valueDescribes({ variable, expression }: DebugVariableUse, alloca: InstructionOf<'alloca'>): boolean {
  const operations = operationsOf(expression);
  // The slot holds the variable's address, and a debug value that ends in a dereference says just that.
  if (operations.length === 1 && operations[0] === 'DW_OP_deref') return true;
  const fragment = fragmentOf(expression);
  if (operations.length > (fragment === undefined ? 0 : 3)) return false;
  const type = alloca.allocatedType;
  const bits = fragment?.size ?? bitSizeOf(variable);
  if (bits === undefined || (type.kind === 'vector' && type.scalable)) return true;
  return bits <= 8 * type.types.module.dataLayout.allocSizeOf(type);
}

/** A typedef or a qualifier has no size of its own. */
function bitSizeOf(variable: MetadataNode): number | undefined {
  const seen = new Set<MetadataNode>();
  for (let type = variable.getNode('type'); type !== undefined && !seen.has(type); type = type.getNode('baseType')) {
    const size = type.getNumber('size');
    if (size) return size;
    if (type.name !== 'DIDerivedType' || /pointer|reference/.test(keywordOf(type.get('tag')))) break;
    seen.add(type);
  }
  return undefined;
}
